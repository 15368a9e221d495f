/* The same puzzle for SPIN. Each slide is one indivisible step, and play ends at the goal. */
byte board[9] = { 8, 6, 7, 2, 5, 4, 3, 0, 1 };
byte gap = 7;

#define solved (board[0] == 1 && board[1] == 2 && board[2] == 3 && board[3] == 4 && \
                board[4] == 5 && board[5] == 6 && board[6] == 7 && board[7] == 8)
#define slide(by) board[gap] = board[gap + (by)]; gap = gap + (by); board[gap] = 0

active proctype player() {
end:
    do
    :: d_step { gap > 2 && !solved -> slide(-3) }
    :: d_step { gap < 6 && !solved -> slide(3) }
    :: d_step { gap % 3 > 0 && !solved -> slide(-1) }
    :: d_step { gap % 3 < 2 && !solved -> slide(1) }
    od
}
