<?xml version="1.0" encoding="UTF-8"?>
<!-- Exported from Blender: {"file": "room.blend", "scene": "Scene"}. The next export replaces changes made here. -->
<level>
  <wall name="Wall">
    <transform>
      <dx x="20" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="0.5" w="0"/>
      <dw x="10" y="0.5" z="-0.25" w="1"/>
    </transform>
    <type value="wall"/>
    <blender_type value="MESH"/>
  </wall>
  <wall name="Wall.001">
    <transform>
      <dx x="20" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="0.5" w="0"/>
      <dw x="10" y="0.5" z="-11.75" w="1"/>
    </transform>
    <type value="wall"/>
    <blender_type value="MESH"/>
  </wall>
  <wall name="Wall.002">
    <transform>
      <dx x="0.5" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="12" w="0"/>
      <dw x="0.25" y="0.5" z="-6" w="1"/>
    </transform>
    <type value="wall"/>
    <blender_type value="MESH"/>
  </wall>
  <wall name="Wall.003">
    <transform>
      <dx x="0.5" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="12" w="0"/>
      <dw x="19.75" y="0.5" z="-6" w="1"/>
    </transform>
    <type value="wall"/>
    <blender_type value="MESH"/>
  </wall>
  <wall name="Wall.004">
    <transform>
      <dx x="0.5" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="5" w="0"/>
      <dw x="7.5" y="0.5" z="-2.5" w="1"/>
    </transform>
    <type value="wall"/>
    <blender_type value="MESH"/>
  </wall>
  <wall name="Wall.005">
    <transform>
      <dx x="0.5" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="5" w="0"/>
      <dw x="7.5" y="0.5" z="-9.5" w="1"/>
    </transform>
    <type value="wall"/>
    <blender_type value="MESH"/>
  </wall>
  <wall name="Wall.006">
    <transform>
      <dx x="0.5" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="5" w="0"/>
      <dw x="15.5" y="0.5" z="-2.5" w="1"/>
    </transform>
    <type value="wall"/>
    <blender_type value="MESH"/>
  </wall>
  <wall name="Wall.007">
    <transform>
      <dx x="0.5" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="5" w="0"/>
      <dw x="15.5" y="0.5" z="-9.5" w="1"/>
    </transform>
    <type value="wall"/>
    <blender_type value="MESH"/>
  </wall>
  <player name="Player">
    <transform>
      <dx x="0.7" y="0" z="0" w="0"/>
      <dy x="0" y="0.7" z="0" w="0"/>
      <dz x="0" y="0" z="0.7" w="0"/>
      <dw x="1.5" y="0.35" z="-6" w="1"/>
    </transform>
    <type value="player"/>
    <blender_type value="MESH"/>
  </player>
  <crate name="Crate">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="3" y="0.5" z="-3.5" w="1"/>
    </transform>
    <type value="crate"/>
    <blender_type value="MESH"/>
  </crate>
  <plate name="North">
    <transform>
      <dx x="1.3" y="0" z="0" w="0"/>
      <dy x="0" y="0.1" z="0" w="0"/>
      <dz x="0" y="0" z="1.3" w="0"/>
      <dw x="5.5" y="0.05" z="-3.5" w="1"/>
    </transform>
    <type value="plate"/>
    <blender_type value="MESH"/>
  </plate>
  <plate name="South">
    <transform>
      <dx x="1.3" y="0" z="0" w="0"/>
      <dy x="0" y="0.1" z="0" w="0"/>
      <dz x="0" y="0" z="1.3" w="0"/>
      <dw x="5.5" y="0.05" z="-8.5" w="1"/>
    </transform>
    <type value="plate"/>
    <blender_type value="MESH"/>
  </plate>
  <plate name="Back">
    <transform>
      <dx x="1.6" y="0" z="0" w="0"/>
      <dy x="0" y="0.1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="8.8" y="0.05" z="-10.3" w="1"/>
    </transform>
    <type value="plate"/>
    <label value="BACK"/>
    <blender_type value="MESH"/>
  </plate>
  <door name="Gate">
    <transform>
      <dx x="0.4" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="2" w="0"/>
      <dw x="7.5" y="0.5" z="-6" w="1"/>
    </transform>
    <type value="door"/>
    <blender_type value="MESH"/>
  </door>
  <timer name="GateClock">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="4" y="0" z="-6" w="1"/>
    </transform>
    <type value="timer"/>
    <duration value="4"/>
    <LEFT value="North"/>
    <RIGHT value="South"/>
    <BACK value="Back"/>
    <GATE value="Gate"/>
    <SIGN value="Hint"/>
    <blender_type value="EMPTY"/>
  </timer>
  <script><![CDATA[
# Both plates at once open the gate for a while, and show the code.
both = @North.pressed and @South.pressed

@GateClock::start <- rise(both)
@GateClock::start <- rise(@Back.pressed)
@Gate::open <- @GateClock.running
@Hint::text <- @GateClock.running ? "Code 3142. Run!" : "Weigh down both"
  ]]></script>
  <sign name="Hint">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="3.9" y="0" z="-1.4" w="1"/>
    </transform>
    <type value="sign"/>
    <text value="Weigh down both"/>
    <blender_type value="EMPTY"/>
  </sign>
  <sign name="Help">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="3.9" y="0" z="-10.7" w="1"/>
    </transform>
    <type value="sign"/>
    <text value="Arrows or WASD"/>
    <blender_type value="EMPTY"/>
  </sign>
  <plate name="Key1">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="0.1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="10" y="0.05" z="-4" w="1"/>
    </transform>
    <type value="plate"/>
    <label value="1"/>
    <blender_type value="MESH"/>
  </plate>
  <plate name="Key2">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="0.1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="13" y="0.05" z="-4" w="1"/>
    </transform>
    <type value="plate"/>
    <label value="2"/>
    <blender_type value="MESH"/>
  </plate>
  <plate name="Key3">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="0.1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="10" y="0.05" z="-8" w="1"/>
    </transform>
    <type value="plate"/>
    <label value="3"/>
    <blender_type value="MESH"/>
  </plate>
  <plate name="Key4">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="0.1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="13" y="0.05" z="-8" w="1"/>
    </transform>
    <type value="plate"/>
    <label value="4"/>
    <blender_type value="MESH"/>
  </plate>
  <group name="Keypad">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="11.5" y="0" z="-6" w="1"/>
    </transform>
    <type value="group"/>
    <members value="Key?"/>
    <blender_type value="EMPTY"/>
  </group>
  <memory name="Typed">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="11.5" y="0" z="-9.8" w="1"/>
    </transform>
    <type value="memory"/>
    <blender_type value="EMPTY"/>
  </memory>
  <machine name="Lock">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="14.3" y="0" z="-9.8" w="1"/>
    </transform>
    <type value="machine"/>
    <initial value="locked"/>
    <rules value="locked 3142 open"/>
    <TYPED value="Typed"/>
    <DIGITS value="4"/>
    <KEYS value="Keypad"/>
    <SCREEN value="Screen"/>
    <DOOR value="Vault"/>
    <blender_type value="EMPTY"/>
  </machine>
  <script><![CDATA[
# A keypad in the floor opens the vault.
locked = @Lock.state == "locked"
full = rise(len(@Typed.value) >= 4)

@Typed::append <- when(@Keypad.stepped_on, locked)
@Lock::event <- on(full, @Typed.value)
@Typed::reset <- full
@Screen::text <- locked ? "Code: " ~ @Typed.value ~ "_" : "Unlocked"
@Vault::open <- not locked
  ]]></script>
  <sign name="Screen">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="11.5" y="0" z="-1.4" w="1"/>
    </transform>
    <type value="sign"/>
    <blender_type value="EMPTY"/>
  </sign>
  <door name="Vault">
    <transform>
      <dx x="0.4" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="2" w="0"/>
      <dw x="15.5" y="0.5" z="-6" w="1"/>
    </transform>
    <type value="door"/>
    <blender_type value="MESH"/>
  </door>
  <plate name="Exit">
    <transform>
      <dx x="1.8" y="0" z="0" w="0"/>
      <dy x="0" y="0.1" z="0" w="0"/>
      <dz x="0" y="0" z="1.8" w="0"/>
      <dw x="17.7" y="0.05" z="-6" w="1"/>
    </transform>
    <type value="plate"/>
    <label value="EXIT"/>
    <blender_type value="MESH"/>
  </plate>
  <sign name="Banner">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="17.6" y="0" z="-3.5" w="1"/>
    </transform>
    <type value="sign"/>
    <blender_type value="EMPTY"/>
  </sign>
  <game name="Game">
    <transform>
      <dx x="1" y="0" z="0" w="0"/>
      <dy x="0" y="1" z="0" w="0"/>
      <dz x="0" y="0" z="1" w="0"/>
      <dw x="17.7" y="0" z="-9" w="1"/>
    </transform>
    <type value="game"/>
    <blender_type value="EMPTY"/>
  </game>
  <room name="World" type="meta">
    <type value="room"/>
    <title value="levelwire: the puzzle room"/>
    <size x="20" y="12"/>
  </room>
  <script><![CDATA[
escaped = once(@Exit.stepped_on)

@Game::win <- escaped
@Banner::text <- on(escaped, "You win!")
  ]]></script>
</level>
