#pragma once

#include "scenes/grids/grid_text.hpp"
#include "scenes/grids/number_grid.hpp"

namespace gridcast::internal {

/// The largest array in a piece of code: a list of rows, or one list with a line for each row.
NumberGrid readArrayGrid(const GridText& source, Warnings& notes);

}  // namespace gridcast::internal
