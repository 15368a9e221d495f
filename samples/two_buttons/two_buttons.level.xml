<level>
  <button name="Left"/>
  <button name="Right"/>
  <door name="Door"/>
  <shouter name="Narrator"/>

  <script>
    both = @Left.state and @Right.state

    @Door::open <- both
    @Narrator::shout <- on(rise(both), "The door grinds open.")
  </script>
</level>
