#pragma once

#include "scenes/grids/grid_text.hpp"
#include "scenes/grids/number_grid.hpp"

namespace gridcast::internal {

/// A line for each row, with commas, semicolons, tabs or spaces between cells. An empty field is 0.
NumberGrid readTableGrid(const GridText& source, Warnings& notes);

}  // namespace gridcast::internal
