<!-- Four digits open the vault. A wrong code buzzes, and four idle seconds clear the entry. -->
<level>
  <button name="Key0"/> <button name="Key1"/> <button name="Key4"/> <button name="Key5"/>
  <door name="Vault"/> <sound name="Buzzer"/> <display name="Screen"/>
  <group name="Pad" members="Key*"/> <memory name="Typed"/> <timer name="Idle" duration="4"/>
  <machine name="Lock" initial="locked" rules="locked 0451 open"/>

  <script>
    full = rise(len(@Typed.value) >= 4)

    @Typed::append <- when(@Pad.pressed, @Lock.state == "locked")
    @Lock::event <- on(full, @Typed.value)
    @Buzzer::play <- when(full, @Typed.value != "0451")
    @Typed::reset <- full
    @Idle::start <- @Pad.pressed
    @Typed::reset <- @Idle.done
    @Screen::text <- @Typed.value
    @Vault::open <- @Lock.state == "open"
  </script>
</level>
