// Preloaded, it kills the program before its KILL_AT-th change to a folder.
#include <csignal>
#include <cstdlib>
#include <dlfcn.h>

namespace {

template <class... Arguments>
int countThenCall(const char *name, Arguments... arguments) {
  static long left = std::strtol(std::getenv("KILL_AT"), nullptr, 10);
  if (--left == 0)
    std::raise(SIGKILL);
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

} // namespace

extern "C" {
int link(const char *from, const char *to) noexcept { return countThenCall("link", from, to); }
int remove(const char *path) noexcept { return countThenCall("remove", path); }
int rename(const char *from, const char *to) noexcept { return countThenCall("rename", from, to); }
int renameat2(int fromFolder, const char *from, int toFolder, const char *to,
              unsigned flags) noexcept {
  return countThenCall("renameat2", fromFolder, from, toFolder, to, flags);
}
}
