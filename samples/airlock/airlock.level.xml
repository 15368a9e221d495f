<!-- Seals, pumps for four seconds, and opens the other side. Both doors are never unsealed together. -->
<level>
  <button name="ToSpace"/> <button name="ToShip"/>
  <door name="Inner"/> <door name="Outer"/> <light name="Alarm"/>
  <timer name="Pump" duration="4"/>
  <machine name="Lock" initial="ship" rules="
    ship out seal_out;  seal_out sealed venting;  venting done space;
    space in seal_in;   seal_in sealed filling;   filling done ship"/>

  <script>
    mode = @Lock.state
    sealing = mode == "seal_out" or mode == "seal_in"

    @Lock::event <- on(@ToSpace.pressed, "out")
    @Lock::event <- on(@ToShip.pressed, "in")
    @Lock::event <- on(rise(sealing and @Inner.closed and @Outer.closed), "sealed")
    @Lock::event <- on(@Pump.done, "done")

    @Pump::start <- rise(mode == "venting" or mode == "filling")
    @Inner::open <- mode == "ship"
    @Outer::open <- mode == "space"
    @Alarm::on <- not (mode == "ship" or mode == "space")
  </script>
</level>
