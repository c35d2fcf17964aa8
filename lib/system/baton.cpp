#include "system/baton.hpp"

namespace gridcast {

void Baton::give() { count_.fetch_add(1, std::memory_order_release); }
void Baton::take() const { static_cast<void>(count_.load(std::memory_order_acquire)); }

}  // namespace gridcast
