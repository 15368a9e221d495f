<!-- A cutscene that drops a key, a shop, and Mira, who has lost her locket. -->
<level>
  <zone name="Threshold"/> <door name="Portcullis"/> <instance name="HallKey" prefab="Loot" HOLDS="key" FOR="Shared" SHOWN="false"/>
  <sequence name="Intro" steps="0 camera gate; 1 slam; 1 line 'The gate slams.'; 3 camera pan; 3 line '';
    4.5 camera warden; 4.5 line 'Guests.'; 6.5 line 'Can you swim?'; 8.5 camera cistern; 8.5 line '';
    11.5 camera key; 11.5 line 'A key falls.'; 11.5 drop_key; 12.5 camera mira; 12.5 line 'Over here!';
    14.5 camera shop; 14.5 line ''; 15.5 camera title; 15.5 line 'The Sunken Keep'; 18 camera ''; 18 line ''"/>
  <script>
    @Intro::start <- once(@Threshold.entered);  @Intro::skip <- @Hud.skip
    @Shot::set <- @Intro.camera;  @Hud::line <- @Intro.line;  @HallKey::shown <- @Intro.drop_key
    @Portcullis::open <- not default(@Intro.slam, "")
  </script>

  <instance name="HallPurse" prefab="Loot" HOLDS="coin 15"/> <instance name="HallDoor" prefab="LockedDoor"/>
  <instance name="PotionStand" prefab="Ware" ITEM="potion" PRICE="10"/> <instance name="BowStand" prefab="Ware" ITEM="bow" PRICE="40"/>

  <button name="Mira"/> <dialogue name="Talk" file="mira.json"/>
  <machine name="Quest" rules="unmet accept asked; unmet found carrying; asked found carrying; carrying give done"/>
  <script>
    talker = when(@Mira.pressed, not @Talk.active)
    @Talk::set <- on(talker, "quest=" ~ @Quest.state);  @Talk::start <- talker;  @Talk::choose <- @Hud.picked
    @Hud::line <- @Talk.line;  @Hud::options <- @Talk.choices
    @Quest::event <- @Talk.quest;  @Quest::event <- @Shared.locket > 0 ? "found" : ""
    talker::add <- on(rise(@Quest.state == "done"), "coin 30")
  </script>
</level>
