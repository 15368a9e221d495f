#pragma once

// Hints to the compiler, for the paths that every event takes. They are not for users.

#if defined(__GNUC__)
#define LEVELWIRE_INLINE [[gnu::always_inline]] inline
#define LEVELWIRE_NEVER_INLINE [[gnu::noinline]]
#define LEVELWIRE_PREFETCH(address) __builtin_prefetch(address)
#else
#define LEVELWIRE_INLINE inline
#define LEVELWIRE_NEVER_INLINE
#define LEVELWIRE_PREFETCH(address)
#endif
