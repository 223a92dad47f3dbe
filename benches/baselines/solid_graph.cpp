// The configurations of a solid puzzle whose pieces all differ, and its move graphs, by comparing every pair.
//
// Usage: solid_graph PACKING K, where PACKING is one configuration such as 'AAB|ACB/DCC|DDB'.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>
#include <vector>

using Point = std::array<int, 3>;
using Mask = uint64_t;
using Pieces = unsigned;

// A configuration has the number of a placement for each piece.
using Configuration = std::vector<int>;

struct Placement {
    int piece;
    Mask cells;
    Mask around;
};

std::map<Point, int> cell_at;
std::vector<Placement> placements;
std::vector<Configuration> configurations;
int piece_count;

// For each two placements of a piece, the numbers of the rigid motions that take the first to the second.
std::vector<std::vector<std::vector<int>>> motions;

// The 24 rotations are all the products of quarter turns about two axes.
std::vector<std::array<Point, 3>> rotations() {
    std::set<std::array<Point, 3>> all = {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    while (all.size() < 24) {
        for (auto [x, y, z] : std::set(all)) {
            all.insert({y, {-x[0], -x[1], -x[2]}, z});
            all.insert({x, z, {-y[0], -y[1], -y[2]}});
        }
    }
    return {all.begin(), all.end()};
}

Point moved(const std::array<Point, 3> &rotation, Point shift, Point point) {
    for (int axis = 0; axis < 3; axis++) {
        shift[axis] += std::inner_product(point.begin(), point.end(), rotation[axis].begin(), 0);
    }
    return shift;
}

// Calls `visit` with the cells and the number of each rigid motion that keeps `points` on the board.
template <class Visit> void for_each_motion(const std::vector<Point> &points, Visit visit) {
    static const auto turns = rotations();
    for (int turn = 0; turn < 24; turn++) {
        Point handle = moved(turns[turn], {}, points[0]);
        for (auto [target, unused] : cell_at) {
            Point shift = {target[0] - handle[0], target[1] - handle[1], target[2] - handle[2]};
            Mask cells = 0;
            size_t landed = 0;
            for (Point point : points) {
                auto found = cell_at.find(moved(turns[turn], shift, point));
                if (found != cell_at.end()) {
                    cells |= Mask(1) << found->second;
                    landed++;
                }
            }
            if (landed == points.size()) {
                visit(cells, ((turn * 256 + shift[0] + 128) * 256 + shift[1] + 128) * 256 + shift[2] + 128);
            }
        }
    }
}

std::vector<Point> points_of(Mask cells) {
    std::vector<Point> points;
    for (auto [point, cell] : cell_at) {
        if (cells >> cell & 1) points.push_back(point);
    }
    return points;
}

Mask cells_around(Mask cells) {
    Mask around = 0;
    for (Point point : points_of(cells)) {
        for (auto [other, cell] : cell_at) {
            if (abs(point[0] - other[0]) + abs(point[1] - other[1]) + abs(point[2] - other[2]) == 1) {
                around |= Mask(1) << cell;
            }
        }
    }
    return around;
}

void find_placements(const std::map<char, std::vector<Point>> &pieces) {
    std::map<std::pair<int, Mask>, int> number_of;
    for (auto &[name, points] : pieces) {
        for_each_motion(points, [&](Mask cells, int) {
            if (number_of.try_emplace({piece_count, cells}, placements.size()).second) {
                placements.push_back({piece_count, cells, cells_around(cells)});
            }
        });
        piece_count++;
    }
    for (Placement from : placements) {
        auto &to = motions.emplace_back(placements.size());
        for_each_motion(points_of(from.cells), [&](Mask cells, int motion) {
            to[number_of.at({from.piece, cells})].push_back(motion);
        });
    }
}

// Covers the free cell that has the fewest `live` placements, in each way.
void search(Mask free, const std::vector<int> &live, Configuration &placed) {
    if (free == 0) return configurations.push_back(placed);
    int ways[64] = {};
    for (int id : live) {
        for (Mask rest = placements[id].cells; rest; rest &= rest - 1) ways[__builtin_ctzll(rest)]++;
    }
    int tightest = __builtin_ctzll(free);
    for (Mask rest = free; rest; rest &= rest - 1) {
        if (ways[__builtin_ctzll(rest)] < ways[tightest]) tightest = __builtin_ctzll(rest);
    }
    std::vector<int> left;
    for (int id : live) {
        Placement chosen = placements[id];
        if (!(chosen.cells >> tightest & 1)) continue;
        left.clear();
        for (int other : live) {
            if (placements[other].piece != chosen.piece && !(placements[other].cells & chosen.cells)) {
                left.push_back(other);
            }
        }
        placed[chosen.piece] = id;
        search(free ^ chosen.cells, left, placed);
    }
}

bool is_connected(const Configuration &from, Pieces composite) {
    Pieces reached = composite & -composite;
    for (Pieces before = 0; before != reached;) {
        before = reached;
        Mask around = 0;
        for (int piece = 0; piece < piece_count; piece++) {
            if (reached >> piece & 1) around |= placements[from[piece]].around;
        }
        for (int piece = 0; piece < piece_count; piece++) {
            if (composite >> piece & 1 && placements[from[piece]].cells & around) reached |= 1u << piece;
        }
    }
    return reached == composite;
}

// Whether `k` disjoint composites of the `unlifted` pieces can put right all those that are `changed`.
bool is_swap(const Configuration &from, const Configuration &to, Pieces changed, Pieces unlifted, int k) {
    if (changed == 0) return true;
    if (k == 0) return false;
    int first = __builtin_ctz(changed);
    for (int motion : motions[from[first]][to[first]]) {
        Pieces followers = 0;
        for (Pieces rest = unlifted; rest; rest &= rest - 1) {
            int piece = __builtin_ctz(rest);
            for (int other : motions[from[piece]][to[piece]]) followers |= Pieces(other == motion) << piece;
        }
        for (Pieces composite = followers; composite; composite = (composite - 1) & followers) {
            if (composite >> first & 1 && is_swap(from, to, changed & ~composite, unlifted ^ composite, k - 1) &&
                is_connected(from, composite)) {
                return true;
            }
        }
    }
    return false;
}

// Prints the edges, the components, and the size and the diameter of the largest.
void describe(int k, const std::vector<std::vector<int>> &neighbours) {
    size_t count = neighbours.size(), ends = 0, components = 0, largest = 0;
    int diameter = 0;
    for (size_t start = 0; start < count; start++) {
        std::vector<int> distance(count, -1), queue = {int(start)};
        distance[start] = 0;
        for (size_t next = 0; next < queue.size(); next++) {
            for (int other : neighbours[queue[next]]) {
                if (distance[other] >= 0) continue;
                distance[other] = distance[queue[next]] + 1;
                queue.push_back(other);
            }
        }
        ends += neighbours[start].size();
        components += *std::min_element(queue.begin(), queue.end()) == int(start);
        if (queue.size() > largest) diameter = 0;
        largest = std::max(largest, queue.size());
        if (queue.size() == largest) diameter = std::max(diameter, distance[queue.back()]);
    }
    printf("k = %d: %zu edges, %zu components, largest %zu, its diameter %d\n", k, ends / 2, components, largest, diameter);
}

int main(int argument_count, char **arguments) {
    if (argument_count != 3) return fprintf(stderr, "usage: solid_graph PACKING K\n"), 2;
    std::map<char, std::vector<Point>> pieces;
    Point at = {};
    for (char *symbol = arguments[1]; *symbol; symbol++) {
        if (*symbol == '/') {
            at = {0, at[1] + 1, 0};
        } else if (*symbol == '|') {
            at = {at[0] + 1, at[1], 0};
        } else {
            cell_at.emplace(at, cell_at.size());
            pieces[*symbol].push_back(at);
            at[2]++;
        }
    }
    if (cell_at.size() > 64 || pieces.size() > 31) return fprintf(stderr, "the puzzle is too large\n"), 2;
    find_placements(pieces);
    std::vector<int> all(placements.size());
    std::iota(all.begin(), all.end(), 0);
    Configuration placed(piece_count);
    search(~Mask(0) >> (64 - cell_at.size()), all, placed);
    printf("%zu configurations\n", configurations.size());

    int max_swap = atoi(arguments[2]);
    Pieces all_pieces = (1u << piece_count) - 1;
    std::vector neighbours(max_swap + 1, std::vector<std::vector<int>>(configurations.size()));
    for (size_t source = 0; source < configurations.size(); source++) {
        for (size_t target = 0; target < source; target++) {
            const Configuration &from = configurations[source], &to = configurations[target];
            Pieces changed = 0;
            for (int piece = 0; piece < piece_count; piece++) changed |= Pieces(from[piece] != to[piece]) << piece;
            for (int k = max_swap; k > 0 && is_swap(from, to, changed, all_pieces, k); k--) {
                neighbours[k][source].push_back(target);
                neighbours[k][target].push_back(source);
            }
        }
    }
    for (int k = 1; k <= max_swap; k++) describe(k, neighbours[k]);
}
