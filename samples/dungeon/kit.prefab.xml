<prefabs>
  <prefab name="Hero">
    <input name="add"/> <pawn name="Pawn"/> <inventory name="Bag"/> <script>@Bag::add <- $THIS$.add</script>
  </prefab>
  <prefab name="Area">
    <zone name="Zone"/> <group name="Inside"/> <script>@Inside::join <- @Zone.entered; @Inside::leave <- @Zone.left</script>
  </prefab>

  <!-- A wing is loaded while somebody is in it, or while the party would respawn at its shrine. -->
  <prefab name="Wing" extends="Area">
    <param name="NAME"/> <param name="FILE"/> <output name="retry"/> <slice name="Slice" file="$FILE$"/> <zone name="Shrine"/>
    <script>
      is_checkpoint = @Checkpoint.value == $NAME$
      @Slice::present <- @Inside.count > 0 or is_checkpoint
      @Checkpoint::set <- on(@Shrine.entered, $NAME$)
      @Autosave::save <- on(rise(is_checkpoint), $NAME$)
      $THIS$::retry <- when(@Party.died, is_checkpoint)
    </script>
  </prefab>

  <!-- The first player to touch it while it is shown gets it, unless it is for the whole party. -->
  <prefab name="Loot">
    <param name="HOLDS"/> <param name="FOR" type="component" value=""/> <param name="SHOWN" type="truth" value="true"/>
    <input name="shown" value="$SHOWN$"/> <item name="Item"/>
    <script>
      taker = once(when(@Item.touched, $THIS$.shown))
      @Item::visible <- $THIS$.shown and not default(taker, "")
      default($FOR$, taker)::add <- on(taker, $HOLDS$)
    </script>
  </prefab>

  <prefab name="LockedDoor">
    <door name="Door"/> <toll name="Lock" from="Shared" property="key" once="true"/>
    <script>
      @Lock::ask <- @Door.used
      @Door::open <- @Lock.is_paid
      @Hud::notice <- on(@Lock.refused, "It is locked.")
    </script>
  </prefab>

  <prefab name="Ware">
    <param name="ITEM"/> <param name="PRICE"/> <button name="Buy"/> <toll name="Till" part="Bag" property="coin" amount="$PRICE$"/>
    <script>
      @Till::ask <- @Buy.pressed
      (@Till.paid)::add <- on(@Till.paid, $ITEM$)
      @Hud::notice <- on(@Till.refused, "That costs " ~ $PRICE$ ~ ".")
    </script>
  </prefab>
</prefabs>
