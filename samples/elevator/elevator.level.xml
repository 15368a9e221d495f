<!-- Three floors. Calls are remembered and served in rotation. The car never moves with its doors
     open, and a blocked door opens again. -->
<level>
  <button name="Call1"/> <button name="Call2"/> <button name="Call3"/> <trigger name="Sill"/>
  <light name="Lamp1"/> <light name="Lamp2"/> <light name="Lamp3"/>
  <memory name="Want1"/> <memory name="Want2"/> <memory name="Want3"/>
  <car name="Car"/> <door name="Doors"/> <timer name="Dwell" duration="3"/>
  <machine name="Lift" initial="idle" rules="
    idle go moving;  moving arrive open;  open timeout closing;
    closing shut idle;  closing blocked open"/>

  <script>
    at = @Car.floor

    @Want1::set <- @Call1.pressed
    @Want2::set <- @Call2.pressed
    @Want3::set <- @Call3.pressed
    @Want1::reset <- when(@Car.arrived, at == 1)
    @Want2::reset <- when(@Car.arrived, at == 2)
    @Want3::reset <- when(@Car.arrived, at == 3)
    @Lamp1::on <- @Want1.value
    @Lamp2::on <- @Want2.value
    @Lamp3::on <- @Want3.value

    next = at == 1 and @Want2.value ? 2
         : at != 3 and @Want3.value ? 3
         : @Want1.value ? 1
         : @Want2.value ? 2
         : @Want3.value ? 3
         : ""

    @Lift::event <- on(rise(@Lift.state == "idle" and next), "go")
    @Lift::event <- on(@Car.arrived, "arrive")
    @Lift::event <- on(@Dwell.done, "timeout")
    @Lift::event <- on(@Sill.entered, "blocked")
    @Lift::event <- on(rise(@Doors.closed), "shut")

    @Car::goto <- on(rise(@Lift.state == "moving"), next)
    @Dwell::start <- rise(@Lift.state == "open")
    @Doors::open <- @Lift.state == "open"
  </script>
</level>
