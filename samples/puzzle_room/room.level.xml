<!-- The game knows walls, plates, doors and signs. That they make a puzzle is all in here. -->
<level>
  <room type="meta" title="levelwire: the puzzle room" size="20,12"/>

  <wall at="10,0.25" size="20,0.5"/> <wall at="10,11.75" size="20,0.5"/>
  <wall at="0.25,6" size="0.5,12"/> <wall at="19.75,6" size="0.5,12"/>
  <wall at="7.5,2.5" size="0.5,5"/> <wall at="7.5,9.5" size="0.5,5"/>
  <wall at="15.5,2.5" size="0.5,5"/> <wall at="15.5,9.5" size="0.5,5"/>
  <player name="Player" at="1.5,6" size="0.7,0.7"/>

  <!-- Both plates at once open the gate for a while, and show the code. -->
  <crate name="Crate" at="3,3.5"/>
  <plate name="North" at="5.5,3.5" size="1.3,1.3"/>
  <plate name="South" at="5.5,8.5" size="1.3,1.3"/>
  <plate name="Back" at="8.8,10.3" label="BACK" size="1.6,1"/>
  <door name="Gate" at="7.5,6" size="0.4,2"/>
  <timer name="GateClock" duration="4"/>
  <sign name="Hint" at="3.9,1.4" text="Weigh down both"/>
  <sign name="Help" at="3.9,10.7" text="Arrows or WASD"/>
  <script>
    both = @North.pressed and @South.pressed

    @GateClock::start <- rise(both)
    @GateClock::start <- rise(@Back.pressed)
    @Gate::open <- @GateClock.running
    @Hint::text <- @GateClock.running ? "Code 3142. Run!" : "Weigh down both"
  </script>

  <!-- A keypad in the floor opens the vault. -->
  <plate name="Key1" at="10,4" label="1"/> <plate name="Key2" at="13,4" label="2"/>
  <plate name="Key3" at="10,8" label="3"/> <plate name="Key4" at="13,8" label="4"/>
  <group name="Keypad" members="Key?"/>
  <memory name="Typed"/>
  <machine name="Lock" initial="locked" rules="locked 3142 open"/>
  <sign name="Screen" at="11.5,1.4"/>
  <door name="Vault" at="15.5,6" size="0.4,2"/>
  <script>
    locked = @Lock.state == "locked"
    full = rise(len(@Typed.value) >= 4)

    @Typed::append <- when(@Keypad.stepped_on, locked)
    @Lock::event <- on(full, @Typed.value)
    @Typed::reset <- full
    @Screen::text <- locked ? "Code: " ~ @Typed.value ~ "_" : "Unlocked"
    @Vault::open <- not locked
  </script>

  <plate name="Exit" at="17.7,6" label="EXIT" size="1.8,1.8"/>
  <sign name="Banner" at="17.6,3.5"/>
  <game name="Game"/>
  <script>
    escaped = once(@Exit.stepped_on)

    @Game::win <- escaped
    @Banner::text <- on(escaped, "You win!")
  </script>
</level>
