#pragma once

#include "fit/charges.hpp"
#include "fit/search.hpp"

namespace gridcast::internal::fit {

/// The guess that is taken, with only those faults that the pixels demand.
struct Ruling {
  Guess guess;
  std::vector<NamedFault> faults;
  std::vector<FaultId> inDoubt;  ///< Some of these are needed, but this view does not tell which.
};

/// Any blank edges that it finds stay with the jury.
Ruling rule(std::vector<Lead> leads, const Search& search, Jury& jury, const Threads& threads);

}  // namespace gridcast::internal::fit
