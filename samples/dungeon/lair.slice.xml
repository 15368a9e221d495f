<!-- A gate that takes two players, and the Warden, who cannot be hurt while one of his guards lives. -->
<level>
  <button name="Sun"/> <timer name="SunTime" duration="2"/> <button name="Moon"/> <timer name="MoonTime" duration="2"/>
  <door name="TwinGate"/>
  <script>
    @SunTime::start <- @Sun.pressed;  @MoonTime::start <- @Moon.pressed
    @TwinGate::open <- rise(@SunTime.running and @MoonTime.running and @Sun.pressed != @Moon.pressed)
  </script>

  <prefab name="BossFight">
    <input name="wake" value=""/> <output name="phase" value="asleep"/> <pawn name="Warden"/>
    <memory name="Health" value="900" min="0"/> <spawner name="Nest" prefab="Enemy" HEALTH="20"/> <group name="Guards"/>
    <script>
      health = @Health.value
      $THIS$::phase <- not $THIS$.wake ? "asleep" : health > 600 ? "one" : health > 300 ? "two" : health > 0 ? "three" : "dead"
      @Health::add <- -when(@Warden.hit, $THIS$.wake and @Guards.count == 0)
      @Nest::spawn_many <- on(rise(health <= 600), 2);  @Nest::spawn_many <- on(rise(health <= 300), 3)
      @Guards::join <- @Nest.last_spawned;  @Nest::despawn <- on(@Guards.died, @Guards.sender)
      @Guards::damage <- health > 0 ? 0 : 20    # They die with the Warden.
    </script>
  </prefab>

  <instance name="Fight" prefab="BossFight"/> <zone name="Arena"/> <door name="Exit"/>
  <door name="BossDoor"/> <toll name="BossLock" part="Bag" property="boss_key" once="true"/>
  <script>
    won = @Fight.phase == "dead";  fighting = @Fight.phase != "asleep" and not won
    @BossLock::ask <- @BossDoor.used;  @Hud::notice <- on(@BossLock.refused, "You do not hold the boss key.")
    @BossDoor::open <- @BossLock.is_paid and not fighting;  @Exit::open <- won
    @Fight::wake <- when(@Arena.entered, @BossLock.is_paid);  @Fight::reset <- when(@Lair.retry, not won)
    @Hud::music <- fighting ? "boss_" ~ @Fight.phase : "calm"
  </script>
</level>
