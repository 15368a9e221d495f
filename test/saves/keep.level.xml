<level>
  <!-- version_1.save is of this level. Neither may ever change. -->
  <prefab name="Wasp">
    <param name="STING" type="number"/> <input name="poke"/> <memory name="Pokes" value="0"/>
    <script>
      @Pokes::add &lt;- $THIS$.poke * $STING$
      @Log::shout &lt;- on($THIS$.poke, "wasp " ~ @Pokes.value)
    </script>
  </prefab>
  <instance prefab="Wasp" STING="1"/> <spawner name="Hive" prefab="Wasp" STING="2"/>
  <group name="Swarm" members="Wasp*"/> <timer name="Fuse" duration="5"/> <dice name="Dice" sides="1000"/>
  <machine name="Mood" rules="calm poke cross; cross poke wild"/> <memory name="Lost" value="lost"/>
  <shouter name="Log"/> <thing name="In"/> <relay name="Bell"/> <relay/>
  <script>
    @Log::shout &lt;- hello
    pair = @In.left ~ "+" ~ @In.right
    @Log::shout &lt;- pair
    @Log::shout &lt;- delay(@In.late, 4)
    @Log::shout &lt;- once(@In.only)
    @Log::shout &lt;- on(rise(@In.level > 3), risen)
    @Log::shout &lt;- on(@Fuse.done, boom)
    @Log::shout &lt;- "dice " ~ @Dice.result
    @Log::shout &lt;- "mood " ~ @Mood.state ~ " " ~ @Lost.value
    @Log::shout &lt;- (@In.source).out
    @In.target::shout &lt;- held
  </script>
</level>
