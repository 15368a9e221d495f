<level>
  <!-- These stand in for the nodes when `levelwire check` runs. Godot never loads this file. -->
  <node name="Hero"/> <node name="Key"/> <node name="Plate"/> <node name="Exit"/>
  <node name="Gate"/> <node name="Gate/Shape"/> <node name="Message"/>
</level>
