<!-- A clock beam that is held for half a second stores the data beam. The stored bit lets the main
     beam through, and enough light opens the door. -->
<level>
  <entity name="Clock" r="0" g="0" b="0"/>
  <entity name="Data" r="0" g="0" b="0"/>
  <entity name="Main" r="0" g="0" b="0"/>
  <optic name="Shutter"/> <door name="Door"/>
  <memory name="Bit"/> <timer name="Steady" duration="0.5"/>

  <script>
    clock = @Clock.r + @Clock.g + @Clock.b >= 0.5
    data = @Data.r + @Data.g + @Data.b >= 0.5

    @Steady::start <- rise(clock)
    @Steady::stop <- rise(not clock)
    @Bit::set <- on(@Steady.done, data)
    @Shutter::pass <- @Bit.value
    @Door::open <- @Main.r + @Main.g + @Main.b >= 9000
  </script>
</level>
