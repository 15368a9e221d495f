<!-- Three floors. Calls are remembered and served in rotation. The car never moves with its doors
     open, and a blocked door opens again. -->
<level>
  <prefab name="Landing">
    <param name="FLOOR" type="number"/> <param name="CAR" type="component" value="Car"/>
    <output name="wanted" value=""/>
    <button name="Call"/> <light name="Lamp"/> <memory name="Want"/>
    <script>
      @Want::set <- @Call.pressed
      @Want::reset <- when($CAR$.arrived, $CAR$.floor == $FLOOR$)
      @Lamp::on <- @Want.value
      $THIS$::wanted <- @Want.value
    </script>
  </prefab>
  <instance name="Floor1" prefab="Landing" FLOOR="1" position="0,0,0"/>
  <instance name="Floor2" prefab="Landing" FLOOR="2" position="0,3,0"/>
  <instance name="Floor3" prefab="Landing" FLOOR="3" position="0,6,0"/>

  <car name="Car"/> <door name="Doors"/> <trigger name="Sill"/> <timer name="Dwell" duration="3"/>
  <machine name="Lift" initial="idle" rules="
    idle go moving;  moving arrive open;  open timeout closing;
    closing shut idle;  closing blocked open"/>

  <script>
    at = @Car.floor
    next = at == 1 and @Floor2.wanted ? 2
         : at != 3 and @Floor3.wanted ? 3
         : @Floor1.wanted ? 1
         : @Floor2.wanted ? 2
         : @Floor3.wanted ? 3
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
