<level>
  <!-- A machine walks the guard, a dialogue speaks for him, and rules work the gate. -->
  <entity name="Guard"/> <entity name="Gate" x="8"/> <entity name="Player" pass="" crowns="3"/>
  <zone name="Approach"/> <hud name="Hud"/> <speaker name="Audio"/>

  <machine name="Patrol" file="patrol.asset" owner="Guard" pace="4"/>
  <dialogue name="Talk" file="talk.json"/>
  <rules name="Rules" file="gate.json"/>

  <script>
    @Rules::trigger_enter <- @Approach.entered
    @Rules::custom <- @Patrol.state
    @Patrol::event <- @Talk.active ? HAILED : DONE
    @Patrol::event <- @Talk.convinced

    @Talk::"hasItem:pass" <- @Player.pass
    @Talk::"hasCrowns:10" <- @Player.crowns >= 10
    @Talk::choose <- @Hud.picked
    @Talk::advance <- @Hud.clicked

    @Hud::line <- @Talk.text
    @Hud::options <- @Talk.choices
    @Hud::notice <- @Rules.message
    @Audio::play <- @Rules.sound
  </script>
</level>
