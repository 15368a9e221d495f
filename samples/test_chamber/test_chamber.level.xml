<!-- The exit is open while a cube lies on the plate and the five-second button runs.
     It shuts for good behind the player. -->
<level>
  <button name="Pedestal"/> <plate name="Plate"/> <trigger name="Beyond"/>
  <door name="Exit"/> <sound name="Ticking"/> <speaker name="Voice"/>
  <timer name="Clock" duration="5"/>
  <machine name="Test" initial="running" rules="running leave solved"/>

  <script>
    @Clock::start <- @Pedestal.pressed
    @Ticking::on <- @Clock.running
    @Exit::open <- @Plate.state and @Clock.running and @Test.state == "running"
    @Test::event <- on(@Beyond.entered, "leave")
    @Voice::say <- on(rise(@Test.state == "solved"), "Well done")
  </script>
</level>
