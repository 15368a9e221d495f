<!-- The presets. Their `entity` parts hold what an engine needs to show and move them. -->
<prefabs>

  <!-- What Player, Enemy and Destructible extend. -->
  <prefab name="Mortal">
    <param name="HEALTH" type="number"/>
    <input name="damage"/> <input name="heal"/> <input name="set_health"/>
    <output name="health" value="$HEALTH$"/> <output name="max_health" value="$HEALTH$"/>
    <output name="alive" value="1"/> <output name="died"/>
    <memory name="Health" value="$HEALTH$" min="0" max="$HEALTH$"/>
    <script>
      left = @Health.value
      death = once(when(left, left <= 0))
      dead = default(death, "")

      # This is first, or it would undo what comes in the same wave.
      @Health::set <- clamp(when($THIS$.set_health, not dead), 0, $HEALTH$)
      @Health::add <- -max(when($THIS$.damage, not dead), 0)
      @Health::add <- max(when($THIS$.heal, not dead), 0)
      $THIS$::health <- dead ? 0 : left
      $THIS$::alive <- not dead
      $THIS$::died <- on(death, 1)
    </script>
  </prefab>

  <prefab name="Player" extends="Mortal">
    <param name="HEALTH" value="100"/>
    <entity name="Controller" speed="5" jump="8"/>
    <entity name="Camera" fov="75"/>
    <entity name="Collider" shape="capsule" radius="0.5" height="1.8"/>
  </prefab>

  <prefab name="Enemy" extends="Mortal">
    <param name="HEALTH" value="50"/> <param name="DETECTION" type="number" value="15"/>
    <param name="MESH" value=""/>
    <input name="distance"/> <output name="behaviour" value="patrol"/>
    <entity name="Body" mesh="$MESH$"/>
    <entity name="Brain" ai="patrol_and_chase" detection="$DETECTION$"/>
    <entity name="Collider" shape="capsule" radius="0.5" height="1.8" mass="70"/>
    <script>
      sees = default($THIS$.distance <= @Brain.detection, "")
      $THIS$::behaviour <- not $THIS$.alive ? "dead" : sees ? "chase" : "patrol"
    </script>
  </prefab>

  <prefab name="NPC">
    <param name="LINE" value="Hello."/> <param name="MESH" value=""/>
    <input name="talk"/> <output name="says"/>
    <entity name="Body" mesh="$MESH$"/>
    <entity name="Brain" ai="idle"/>
    <entity name="Trigger" shape="sphere" radius="3"/>
    <script>$THIS$::says <- when(on($THIS$.talk, $LINE$), $THIS$.talk)</script>
  </prefab>

  <prefab name="Door">
    <param name="LOCKED" type="truth" value="false"/> <param name="MESH" value=""/>
    <input name="open"/> <input name="lock" value="$LOCKED$"/>
    <output name="is_open" value=""/> <output name="refused"/>
    <entity name="Body" mesh="$MESH$" animation="door_closed"/>
    <entity name="Trigger" shape="box" half_extents="2,2,1"/>
    <entity name="Audio" clip=""/>
    <script>
      # Saves know a statement by its text, so this one has to keep its spelling.
      barred = $THIS$.open and default($THIS$.lock, $LOCKED$)
      $THIS$::is_open <- not not when($THIS$.open, not barred)
      $THIS$::refused <- when(on($THIS$.open, 1), barred)
      @Body::animation <- {$THIS$.is_open ? "door_open" : "door_closed"}
    </script>
  </prefab>

  <prefab name="Chest">
    <param name="LOOT" value="1"/> <param name="MESH" value=""/>
    <input name="open"/> <output name="is_open" value=""/> <output name="looted"/>
    <entity name="Body" mesh="$MESH$" animation="chest_closed"/>
    <entity name="Trigger" shape="sphere" radius="2"/>
    <script>
      first = once(when($THIS$.open, $THIS$.open))
      $THIS$::is_open <- on(first, 1)
      $THIS$::looted <- on(first, $LOOT$)
      @Body::animation <- on(first, "chest_open")
    </script>
  </prefab>

  <prefab name="Destructible" extends="Mortal">
    <param name="HEALTH" value="25"/> <param name="MESH" value=""/>
    <entity name="Body" mesh="$MESH$" visible="1"/>
    <entity name="Collider" shape="box" half_extents="0.5,0.5,0.5" mass="10"/>
    <script>@Body::visible <- $THIS$.alive</script>
  </prefab>

  <!-- What HealthPickup, AmmoPickup and KeyItem extend. -->
  <prefab name="Pickup">
    <param name="VALUE"/> <param name="MESH" value=""/>
    <input name="touch"/>
    <output name="available" value="1"/> <output name="taken"/> <output name="taker" state="true"/>
    <entity name="Body" position="0,0.5,0" mesh="$MESH$" visible="1"/>
    <entity name="Trigger" position="0,0.5,0" shape="sphere" radius="1"/>
    <script>
      first = once(when($THIS$.touch, $THIS$.touch))
      $THIS$::available <- on(first, "")
      $THIS$::taker <- first
      $THIS$::taken <- on(first, $VALUE$)
      @Body::visible <- $THIS$.available
    </script>
  </prefab>

  <prefab name="HealthPickup" extends="Pickup">
    <param name="VALUE" type="number" value="25"/>
    <entity name="Body" effect="glow_green"/>
  </prefab>

  <prefab name="AmmoPickup" extends="Pickup">
    <param name="VALUE" type="number" value="10"/>
    <entity name="Body" effect="glow_yellow"/>
  </prefab>

  <prefab name="KeyItem" extends="Pickup">
    <param name="VALUE" value="key"/>
    <entity name="Body" position="0,1,0" effect="glow_blue"/>
    <entity name="Trigger" position="0,1,0" radius="1.5"/>
  </prefab>

  <prefab name="SoundSource">
    <param name="CLIP" value=""/> <param name="VOLUME" type="number" value="1"/>
    <param name="LOOPING" type="truth" value="true"/> <param name="RANGE" type="number" value="20"/>
    <input name="play"/> <output name="playing" value=""/>
    <entity name="Audio" clip="$CLIP$" volume="$VOLUME$" looping="$LOOPING$" range="$RANGE$" playing=""/>
    <script>
      $THIS$::playing <- not not $THIS$.play
      @Audio::playing <- $THIS$.playing
    </script>
  </prefab>

  <prefab name="ParticleEffect">
    <param name="EMITTER" value="default"/>
    <input name="play"/> <output name="playing" value=""/>
    <entity name="Particles" emitter="$EMITTER$" playing=""/>
    <script>
      $THIS$::playing <- not not $THIS$.play
      @Particles::playing <- $THIS$.playing
    </script>
  </prefab>

  <prefab name="SpawnPoint">
    <param name="PREFAB" value=""/>
    <input name="spawn"/> <output name="last_spawned"/>
    <entity name="Marker" tag="SpawnPoint"/>
    <spawner name="Spawner" prefab="$PREFAB$"/>
    <script>
      @Spawner::spawn <- $THIS$.spawn
      $THIS$::last_spawned <- @Spawner.last_spawned
    </script>
  </prefab>

</prefabs>
