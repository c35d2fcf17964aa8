#pragma once

#include <atomic>

namespace gridcast {

/// Marks where work passes from one thread to another. oneTBB orders memory there itself, but
/// inside a library that ThreadSanitizer cannot see into.
class Baton {
 public:
  // Out of line, since their one user is compiled without ThreadSanitizer.
  void give();
  void take() const;

  template <class Work>
  void hold(Work work) {
    take();
    work();
    give();
  }

 private:
  std::atomic<unsigned> count_{0};
};

}  // namespace gridcast
