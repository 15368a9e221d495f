<!-- The Sunken Keep, for any number of players. This level is always loaded, and holds what the
     party shares. Its three wings stream in and out, and each remembers how it was left. -->
<level>
  <prefab file="kit.prefab.xml"/>
  <instance name="P1" prefab="Hero"/> <instance name="P2" prefab="Hero"/>
  <instance name="Hall" prefab="Wing" NAME="hall" FILE="hall.slice.xml"/>
  <instance name="Cistern" prefab="Wing" NAME="cistern" FILE="cistern.slice.xml"/>
  <instance name="Lair" prefab="Wing" NAME="lair" FILE="lair.slice.xml"/>

  <hud name="Hud"/> <group name="Party"/> <autosave name="Autosave"/>
  <memory name="Keys" value="0"/> <memory name="Checkpoint" value="hall"/> <memory name="Shot"/>
  <machine name="Quest" rules="unmet accept asked; asked found carrying; unmet found carrying; carrying give done"/>
  <script>
    @Hud::keys <- @Keys.value
    @Party::respawn_at <- on(@Party.died, @Checkpoint.value)

    # The hall's cutscene holds the players only while the hall is there.
    watching = @Hall.is_present and @Shot.value
    @Hud::input_locked <- watching
    @Hud::camera <- watching ? @Shot.value : "player"
  </script>
</level>
