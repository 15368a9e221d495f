<level>
  <!-- The samples hardly use the functions whose last digit could differ between platforms. -->
  <entity name="Lamp" x="1"/> <entity name="Cloud"/> <hud name="Log"/>
  <machine name="Sway" file="sway.asset" owner="Lamp"/>
  <rules name="Rules" file="drift.json"/>

  <script>
    @Rules::custom <- @Sway.state
    @Log::cloud <- @Cloud.position
    @Log::angles <- sin(@Lamp.x) ~ " " ~ cos(@Lamp.x) ~ " " ~ sin(@Lamp.x * 1000000)
    @Log::logarithms <- ln(@Lamp.x + 9) ~ " " ~ log2(@Lamp.x + 9) ~ " " ~ log10(@Lamp.x + 9)
    @Log::sum <- (@Lamp.x * 0.1 + 0.7) * 1.1 % 3 - 0.3
  </script>
</level>
