<level>
  <memory name="Keys" value="0"/>
  <timer name="Clock" duration="3"/>
  <script file="vault.script"/>
</level>
