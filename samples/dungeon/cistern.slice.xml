<!-- Three valves set the water, and each height opens another way. -->
<level>
  <prefab name="Torch">
    <output name="lit" value=""/>
    <torch name="Flame"/> <timer name="Burn" duration="6"/>
    <script>
      @Burn::start <- @Flame.ignited
      $THIS$::lit <- @Burn.running
      @Flame::burning <- @Burn.running or @Chest.is_open    # Once solved, they burn for good.
    </script>
  </prefab>

  <!-- All that a death puts back. What the players have won is outside it, and stays. -->
  <prefab name="Waterworks">
    <button name="LowValve"/> <button name="MidValve"/> <button name="HighValve"/>
    <memory name="Water" value="6"/> <water name="Pool"/> <door name="Drain"/> <door name="Arch"/> <door name="Ledge"/>
    <instance name="Torch1" prefab="Torch"/> <instance name="Torch2" prefab="Torch"/>
    <instance name="Torch3" prefab="Torch"/> <group name="Torches" members="Torch?"/>
    <instance name="Plate" prefab="Area"/> <crate name="Crate"/> <door name="Grate"/>
    <script>
      @Water::set <- on(@LowValve.pressed, 0)
      @Water::set <- on(@MidValve.pressed, 3)
      @Water::set <- on(@HighValve.pressed, 6)

      depth = @Water.value
      @Pool::height <- depth
      @Drain::open <- depth == 0    # to the locket
      @Arch::open <- depth == 3     # to the torches
      @Ledge::open <- depth == 6    # to the plate and the vault
      @Sunken::shown <- depth == 0

      @Torches::reset <- rise(depth == 6)
      @Chest::open <- rise(@Torch1.lit and @Torch2.lit and @Torch3.lit)
      @Grate::open <- @Plate.occupied
    </script>
  </prefab>

  <instance name="Works" prefab="Waterworks"/> <group name="Sunken" members="Sunk*"/>
  <instance name="SunkLocket" prefab="Loot" SHOWN="false"/>
  <instance name="SunkPurse" prefab="Treasure" HOLDS="coin 20" SHOWN="false"/>
  <instance name="Chest" prefab="Chest"/> <instance name="Prize" prefab="SmallKey" SHOWN="false"/>
  <instance name="VaultDoor" prefab="LockedDoor"/>
  <instance name="BossKey" prefab="Treasure" HOLDS="boss_key"/>
  <script>
    @Prize::shown <- @Chest.is_open
    @Quest::event <- on(@SunkLocket.taken, "found")
    @Works::reset <- @Cistern.retry
  </script>
</level>
