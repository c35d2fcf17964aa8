#pragma once

#include <functional>

namespace gridcast::internal {

/// Calls `work(0)` on this thread, and meanwhile `work(1)` to `work(count - 1)` on threads that are
/// kept from call to call. Those that have not begun when `work(0)` returns are left out, so the
/// calls must share out the job among themselves. They must not throw.
///
/// Any thread may call this, also from within `work`, and so may the child of a `fork`.
void runOnPool(int count, const std::function<void(int worker)>& work);

}  // namespace gridcast::internal
