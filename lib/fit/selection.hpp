#pragma once

#include <set>
#include "fit/fault_list.hpp"
#include "fit/search.hpp"

namespace gridcast::internal::fit {

/// The guess that is taken, with only those faults without which it fits clearly worse.
struct Selection {
  Guess guess;
  std::vector<NamedFault> faults;
  std::set<FaultId> ambiguous;  ///< Some of these are needed, but this view does not tell which.
};

/// It also tells the scorer of the pixels of any blank edges and seams.
Selection selectGuess(std::vector<Estimate> estimates, const Search& search, Scorer& scorer,
                      const Threads& threads);

}  // namespace gridcast::internal::fit
