<level>
  <lever name="Lever"/> <door name="Vault" speed="2"/>
  <script>@Vault::open <- delay(@Lever.pulled, 0.5)</script>
</level>
