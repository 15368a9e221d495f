<prefabs>
  <prefab name="Hero">
    <input name="give"/>
    <pawn name="Body"/> <inventory name="Bag"/>
    <script>
      @Party::join <- @Body
      @Bag::add <- $THIS$.give
    </script>
  </prefab>

  <!-- A zone that knows whether anything is in it. -->
  <prefab name="Area">
    <output name="occupied" value=""/>
    <zone name="Zone"/> <group name="Inside"/>
    <script>
      @Inside::join <- @Zone.entered
      @Inside::leave <- @Zone.left
      $THIS$::occupied <- @Inside.count > 0
    </script>
  </prefab>

  <!-- A wing is loaded while somebody is in it, or while the party would respawn at its shrine. -->
  <prefab name="Wing" extends="Area">
    <param name="NAME"/> <param name="FILE"/>
    <output name="is_present" value=""/> <output name="retry"/>
    <slice name="Slice" file="$FILE$"/> <zone name="Shrine"/>
    <script>
      is_checkpoint = @Checkpoint.value == $NAME$
      @Slice::present <- $THIS$.occupied or is_checkpoint
      $THIS$::is_present <- @Slice.is_present
      @Checkpoint::set <- on(@Shrine.entered, $NAME$)
      @Autosave::save <- on(rise(is_checkpoint), $NAME$)
      $THIS$::retry <- when(@Party.died, is_checkpoint)
    </script>
  </prefab>

  <!-- The first player to touch it while it is shown takes it. -->
  <prefab name="Loot">
    <param name="SHOWN" type="truth" value="true"/>
    <input name="shown" value="$SHOWN$"/> <output name="taken"/>
    <item name="Item"/>
    <script>
      taker = once(when(@Item.touched, $THIS$.shown))
      @Item::visible <- $THIS$.shown and not default(taker, "")
      $THIS$::taken <- taker
    </script>
  </prefab>
  <prefab name="SmallKey" extends="Loot">
    <script>@Keys::add <- on($THIS$.taken, 1)</script>
  </prefab>
  <prefab name="Treasure" extends="Loot">
    <param name="HOLDS"/>
    <script>($THIS$.taken)::give <- on($THIS$.taken, $HOLDS$)</script>
  </prefab>

  <!-- The latch lets one player pay at a time, so two who use the door at once spend one key. -->
  <prefab name="LockedDoor">
    <door name="Door"/> <toll name="Lock" from="Keys"/>
    <machine name="Latch" rules="locked use paying; paying paid open; paying refused locked"/>
    <script>
      @Latch::event <- on(@Door.used, "use")
      @Lock::ask <- rise(@Latch.state == "paying")
      @Latch::event <- default(on(@Lock.paid, "paid"), on(@Lock.refused, "refused"))
      @Door::open <- @Latch.state == "open"
      @Hud::notice <- on(@Lock.refused, "It is locked.")
    </script>
  </prefab>

  <!-- Whoever presses the button pays, from their own bag. -->
  <prefab name="Ware">
    <param name="ITEM"/> <param name="PRICE" type="number"/>
    <button name="Buy"/> <toll name="Till" part="Bag" property="coin" amount="$PRICE$"/>
    <script>
      @Till::ask <- @Buy.pressed
      (@Till.paid)::give <- on(@Till.paid, $ITEM$)
      @Hud::notice <- on(@Till.refused, "That costs " ~ $PRICE$ ~ ".")
    </script>
  </prefab>
</prefabs>
