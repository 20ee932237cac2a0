// Detour's crowd on the benchmark's walks, set up as Recast's demo sets it up, at the lowest avoidance quality.
//
// It reads a course from standard input. After each leg it writes the seconds that the leg took, and every position.

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Point = std::array<float, 3>;

// The side of a voxel, in tiles. Two of them are a walker's radius.
constexpr float VOXEL = 0.14F;

void check(bool passed, const char* step) {
    if (!passed) throw std::runtime_error(step);
}

Point read_point() {
    Point point{};
    std::cin >> point[0] >> point[2];
    return point;
}

// Recast's usual steps, from a square of floor for each open cell.
dtNavMesh* build_mesh(const std::vector<std::string>& rows, float radius) {
    rcContext context(false);
    const auto side = static_cast<float>(rows.size());
    const Point low{0, -1, 0}, high{side, 3, side};
    int width = 0, depth = 0;
    rcCalcGridSize(low.data(), high.data(), VOXEL, &width, &depth);
    rcHeightfield* field = rcAllocHeightfield();
    check(rcCreateHeightfield(&context, *field, width, depth, low.data(), high.data(), VOXEL, VOXEL), "height field");
    for (int z = 0; z < depth; z++) {
        for (int x = 0; x < width; x++) {
            const auto cell = [](int voxel) { return static_cast<size_t>((static_cast<float>(voxel) + 0.5F) * VOXEL); };
            if (cell(x) < rows.size() && cell(z) < rows.size() && rows[cell(z)][cell(x)] == '.') {
                check(rcAddSpan(&context, *field, x, z, 6, 7, RC_WALKABLE_AREA, 1), "floor");
            }
        }
    }
    rcCompactHeightfield* compact = rcAllocCompactHeightfield();
    check(rcBuildCompactHeightfield(&context, 10, 1, *field, *compact), "compact field");
    check(rcErodeWalkableArea(&context, static_cast<int>(std::round(radius / VOXEL)), *compact), "erosion");
    check(rcBuildDistanceField(&context, *compact) && rcBuildRegions(&context, *compact, 0, 64, 400), "regions");
    rcContourSet* contours = rcAllocContourSet();
    check(rcBuildContours(&context, *compact, 1.3F, static_cast<int>(12 / VOXEL), *contours), "contours");
    rcPolyMesh* polygons = rcAllocPolyMesh();
    check(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons), "polygons");
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams params{};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyAreas = polygons->areas;
    params.polyFlags = polygons->flags;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    params.walkableHeight = 1;
    params.walkableRadius = radius;
    params.cs = params.ch = VOXEL;
    params.buildBvTree = true;
    rcVcopy(params.bmin, polygons->bmin);
    rcVcopy(params.bmax, polygons->bmax);
    unsigned char* data = nullptr;
    int size = 0;
    dtNavMesh* mesh = dtAllocNavMesh();
    check(dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "mesh");
    return mesh;
}

void add_walkers(dtCrowd& crowd, float radius, float speed) {
    dtObstacleAvoidanceParams lowest = *crowd.getObstacleAvoidanceParams(0);
    lowest.velBias = 0.5F;
    lowest.adaptiveDivs = 5;
    lowest.adaptiveRings = 2;
    lowest.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &lowest);

    dtCrowdAgentParams params{};
    params.radius = radius;
    params.height = 1;
    params.maxAcceleration = 8 * speed;
    params.maxSpeed = speed;
    params.collisionQueryRange = 12 * radius;
    params.pathOptimizationRange = 30 * radius;
    params.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    for (int walker = 0; walker < crowd.getAgentCount(); walker++) {
        check(crowd.addAgent(read_point().data(), &params) == walker, "walker");
    }
}

void walk_leg(dtCrowd& crowd, int ticks) {
    std::vector<Point> goals(static_cast<size_t>(crowd.getAgentCount()));
    std::generate(goals.begin(), goals.end(), read_point);
    const auto began = std::chrono::steady_clock::now();
    int walker = 0;
    for (const Point& goal : goals) {
        dtPolyRef polygon = 0;
        Point nearest{};
        crowd.getNavMeshQuery()->findNearestPoly(
            goal.data(), crowd.getQueryHalfExtents(), crowd.getFilter(0), &polygon, nearest.data());
        check(crowd.requestMoveTarget(walker++, polygon, nearest.data()), "goal");
    }
    for (int tick = 0; tick < ticks; tick++) crowd.update(1.0F / 60, nullptr);
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    for (walker = 0; walker < crowd.getAgentCount(); walker++) {
        std::cout << ' ' << crowd.getAgent(walker)->npos[0] << ' ' << crowd.getAgent(walker)->npos[2];
    }
    std::cout << '\n';
}

}  // namespace

int main() {
    size_t side = 0;
    int walkers = 0, legs = 0, ticks = 0;
    float radius = 0, speed = 0;
    std::cin >> side >> walkers >> legs >> ticks >> radius >> speed;
    std::vector<std::string> rows(side);
    for (std::string& row : rows) std::cin >> row;
    dtCrowd* crowd = dtAllocCrowd();
    check(crowd->init(walkers, radius, build_mesh(rows, radius)), "crowd");
    add_walkers(*crowd, radius, speed);
    for (int leg = 0; leg < legs; leg++) walk_leg(*crowd, ticks);
}
