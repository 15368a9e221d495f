<!-- A gate that takes two players, and the Warden. -->
<level>
  <button name="Sun"/> <timer name="SunTime" duration="2"/>
  <button name="Moon"/> <timer name="MoonTime" duration="2"/> <door name="TwinGate"/>
  <script>
    @SunTime::start <- @Sun.pressed
    @MoonTime::start <- @Moon.pressed
    @TwinGate::open <- rise(@SunTime.running and @MoonTime.running and @Sun.pressed != @Moon.pressed)
  </script>

  <!-- The Warden calls guards at 600 and at 300 health, and cannot be hurt while one of them lives. -->
  <prefab name="BossFight">
    <input name="wake" value=""/> <output name="phase" value="asleep"/>
    <pawn name="Warden"/> <memory name="Health" value="900" min="0"/>
    <spawner name="Nest" prefab="Enemy" HEALTH="20"/> <group name="Guards"/>
    <script>
      health = @Health.value
      $THIS$::phase <- not $THIS$.wake ? "asleep"
                     : health > 600 ? "one" : health > 300 ? "two" : health > 0 ? "three" : "dead"
      @Health::add <- -when(@Warden.hit, $THIS$.wake and @Guards.count == 0)

      @Nest::spawn_many <- on(rise(health <= 600), 2)
      @Nest::spawn_many <- on(rise(health <= 300), 3)
      @Guards::join <- @Nest.last_spawned
      @Guards::damage <- health > 0 ? 0 : 20    # They die with the Warden.
      @Nest::despawn <- on(@Guards.died, @Guards.sender)
    </script>
  </prefab>

  <instance name="Fight" prefab="BossFight"/> <zone name="Arena"/> <door name="Exit"/>
  <door name="BossDoor"/> <toll name="BossLock" part="Bag" property="boss_key"/>
  <script>
    unlocked = default(@BossLock.paid, "")
    @BossLock::ask <- when(@BossDoor.used, not unlocked)
    @Hud::notice <- on(@BossLock.refused, "You do not hold the boss key.")

    won = @Fight.phase == "dead"
    fighting = @Fight.phase != "asleep" and not won
    @Fight::wake <- when(@Arena.entered, unlocked)
    @Fight::reset <- when(@Lair.retry, not won)
    @BossDoor::open <- unlocked and not fighting
    @Exit::open <- won
    @Hud::music <- fighting ? "boss_" ~ @Fight.phase : "calm"
  </script>
</level>
