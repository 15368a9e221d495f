<!-- The 8-puzzle, from one of its two hardest positions. Each memory holds a place, from 0 to 8, row by row. -->
<level>
  <board name="Board"/> <memory name="Gap" value="7"/>
  <memory name="Tile1" value="8"/> <memory name="Tile2" value="3"/> <memory name="Tile3" value="6"/> <memory name="Tile4" value="5"/>
  <memory name="Tile5" value="4"/> <memory name="Tile6" value="1"/> <memory name="Tile7" value="2"/> <memory name="Tile8" value="0"/>
  <script>
    next = on(@Board.slid, @Gap.value + @Board.slid)
    @Tile1::set <- on(when(next, @Tile1.value == next), @Gap.value)
    @Tile2::set <- on(when(next, @Tile2.value == next), @Gap.value)
    @Tile3::set <- on(when(next, @Tile3.value == next), @Gap.value)
    @Tile4::set <- on(when(next, @Tile4.value == next), @Gap.value)
    @Tile5::set <- on(when(next, @Tile5.value == next), @Gap.value)
    @Tile6::set <- on(when(next, @Tile6.value == next), @Gap.value)
    @Tile7::set <- on(when(next, @Tile7.value == next), @Gap.value)
    @Tile8::set <- on(when(next, @Tile8.value == next), @Gap.value)
    @Gap::set <- next
  </script>
</level>
