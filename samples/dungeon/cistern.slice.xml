<!-- Three valves set the water, and each height opens another way. -->
<level>
  <prefab name="Torch">
    <output name="lit" value=""/> <torch name="Flame"/> <timer name="Burn" duration="6"/>
    <script>
      @Burn::start <- @Flame.ignited;  $THIS$::lit <- @Burn.running
      @Flame::burning <- @Burn.running or @Chest.is_open    # Once solved, they burn for good.
    </script>
  </prefab>

  <!-- All that a death puts back. What the players have won is outside it, and stays. -->
  <prefab name="Waterworks" extends="Area">
    <button name="Low"/> <button name="Mid"/> <button name="High"/> <memory name="Depth" value="6"/> <water name="Pool"/>
    <door name="Drain"/> <door name="Arch"/> <door name="Ledge"/> <door name="Grate"/> <crate name="Crate"/>
    <instance name="Torch1" prefab="Torch"/> <instance name="Torch2" prefab="Torch"/> <instance name="Torch3" prefab="Torch"/>
    <group name="Torches" members="Torch?"/>
    <script>
      depth = @Depth.value
      @Depth::set <- on(@Low.pressed, 0);  @Depth::set <- on(@Mid.pressed, 3);  @Depth::set <- on(@High.pressed, 6)
      @Drain::open <- depth == 0;          @Arch::open <- depth == 3;           @Ledge::open <- depth == 6
      @Sunken::shown <- depth == 0;        @Pool::height <- depth;              @Torches::reset <- rise(depth == 6)
      @Chest::open <- rise(@Torch1.lit and @Torch2.lit and @Torch3.lit)
      @Grate::open <- @Inside.count > 0    # The zone is a pressure plate.
    </script>
  </prefab>

  <instance name="Works" prefab="Waterworks"/> <instance name="VaultDoor" prefab="LockedDoor"/> <group name="Sunken" members="Sunk*"/>
  <instance name="SunkLocket" prefab="Loot" HOLDS="locket" FOR="Shared" SHOWN="false"/>
  <instance name="SunkPurse" prefab="Loot" HOLDS="coin 20" SHOWN="false"/> <instance name="BossKey" prefab="Loot" HOLDS="boss_key"/>
  <instance name="Chest" prefab="Chest"/> <instance name="Prize" prefab="Loot" HOLDS="key" FOR="Shared" SHOWN="false"/>
  <script>@Prize::shown <- @Chest.is_open;  @Works::reset <- @Cistern.retry</script>
</level>
