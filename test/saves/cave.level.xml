<level>
  <memory name="Bat" value="asleep"/>
  <script>@Log::shout &lt;- "bat " ~ @Bat.value</script>
</level>
