#include "thread_texts.hpp"

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace lw::c {

ThreadTexts& thread_texts() {
#ifdef __MINGW32__
    // MinGW frees a thread-local object's memory before it runs its destructor.
    thread_local ThreadTexts* texts = nullptr;
    if (texts == nullptr) {
        texts = new ThreadTexts;
        abi::__cxa_thread_atexit([](void* own) { delete static_cast<ThreadTexts*>(own); }, texts,
                                 nullptr);
    }
    return *texts;
#else
    thread_local ThreadTexts texts;
    return texts;
#endif
}

}  // namespace lw::c
