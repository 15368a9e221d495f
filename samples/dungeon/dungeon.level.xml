<!-- The Sunken Keep, for any number of players. This level is always there, and its three wings stream. -->
<level>
  <prefab file="kit.prefab.xml"/>
  <instance name="P1" prefab="Hero"/> <instance name="P2" prefab="Hero"/> <group name="Party" members="*/Pawn"/>
  <instance name="Hall" prefab="Wing" NAME="hall" FILE="hall.slice.xml"/>
  <instance name="Cistern" prefab="Wing" NAME="cistern" FILE="cistern.slice.xml"/>
  <instance name="Lair" prefab="Wing" NAME="lair" FILE="lair.slice.xml"/>
  <hud name="Hud"/> <inventory name="Shared"/> <memory name="Checkpoint" value="hall"/> <autosave name="Autosave"/>
  <memory name="Shot"/>
  <script>
    @Hud::keys <- @Shared.key
    @Party::respawn_at <- on(@Party.died, @Checkpoint.value)
    watching = @"Hall/Slice".is_present and @Shot.value    # The cutscene lets go when the hall streams out.
    @Hud::input_locked <- watching
    @Hud::camera <- watching ? @Shot.value : "player"
  </script>
</level>
