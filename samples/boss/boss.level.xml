<!-- Phase two starts at 66% health, with a shield while the pylons stand, and phase three at 33%.
     Healing never brings a phase back. -->
<level>
  <entity name="Boss" health="900" max_health="900" shield=""/>
  <prop name="Pylon1"/> <prop name="Pylon2"/> <group name="Ring" members="Pylon*"/>
  <speaker name="Music"/> <door name="Exit"/>
  <machine name="Phase" initial="one" rules="one low two; two critical three; * killed dead"/>

  <script>
    hp = 100 * @Boss.health / @Boss.max_health

    # "killed" comes first, so that a kill in one hit skips the other phases.
    @Phase::event <- on(rise(hp <= 0), "killed")
    @Phase::event <- on(rise(hp <= 66), "low")
    @Phase::event <- on(rise(hp <= 33), "critical")

    @Ring::glow <- @Phase.state == "two"
    @Boss::shield <- @Phase.state == "two" and @Ring.count > 0
    @Music::play <- "boss_" ~ @Phase.state
    @Exit::open <- @Phase.state == "dead"
  </script>
</level>
