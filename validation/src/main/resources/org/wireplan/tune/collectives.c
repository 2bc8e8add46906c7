/*
 * Times collectives on all ranks: collectives NANOSECONDS_PER_POINT [NAME:BYTES]...
 * Rank 0 prints "world RANKS MOST_ON_A_NODE", and then "point INDEX NANOSECONDS" for each. A call's time is that of
 * its slowest rank, and a point's is the median of its calls. Sizes are those of the OSU benchmarks.
 */
#include "ranks.h"

enum { BCAST, REDUCE, ALLREDUCE, REDUCE_SCATTER, ALLGATHER, ALLTOALL, GATHER, SCATTER, KINDS };
enum { WARM_UP = 3, FEWEST_CALLS = 5, MOST_CALLS = 2000, PAGE = 4096 };

static const char *const NAMES[KINDS] = {"bcast",     "reduce",   "allreduce", "reduce-scatter",
                                         "allgather", "alltoall", "gather",    "scatter"};
static int ranks, *shares;

static void call(int kind, int bytes, void *in, void *out) {
    MPI_Comm all = MPI_COMM_WORLD;
    switch (kind) {
    case BCAST: MPI_Bcast(rank == 0 ? in : out, bytes, MPI_BYTE, 0, all); break;
    case REDUCE: MPI_Reduce(in, out, bytes / 4, MPI_INT, MPI_SUM, 0, all); break;
    case ALLREDUCE: MPI_Allreduce(in, out, bytes / 4, MPI_INT, MPI_SUM, all); break;
    case REDUCE_SCATTER: MPI_Reduce_scatter(in, out, shares, MPI_INT, MPI_SUM, all); break;
    case ALLGATHER: MPI_Allgather(in, bytes, MPI_BYTE, out, bytes, MPI_BYTE, all); break;
    case ALLTOALL: MPI_Alltoall(in, bytes, MPI_BYTE, out, bytes, MPI_BYTE, all); break;
    case GATHER: MPI_Gather(in, bytes, MPI_BYTE, out, bytes, MPI_BYTE, 0, all); break;
    default: MPI_Scatter(in, bytes, MPI_BYTE, out, bytes, MPI_BYTE, 0, all);
    }
}

/* Every byte of a rank's input is its number plus one, or every element where they are added up. */
static int is_right(int kind, size_t bytes, const void *out) {
    if ((kind == BCAST && rank == 0) || ((kind == REDUCE || kind == GATHER) && rank != 0))
        return 1;
    if (kind >= REDUCE && kind <= REDUCE_SCATTER) {
        for (size_t i = 0; i < (kind == REDUCE_SCATTER ? (size_t)shares[rank] : bytes / 4); i++)
            if (((const unsigned *)out)[i] != (unsigned)(ranks * (ranks + 1LL) / 2))
                return 0;
        return 1;
    }
    for (size_t i = 0; i < (kind == BCAST || kind == SCATTER ? bytes : bytes * ranks); i++)
        if (((const unsigned char *)out)[i] != (unsigned char)(i / bytes + 1))
            return 0;
    return 1;
}

static double time_point(int kind, int bytes, double nanos) {
    static double own[MOST_CALLS], slowest[MOST_CALLS];
    /* Whole pages: some CPUs copy far more slowly between buffers that malloc has put a few bytes out of step. */
    size_t room = ((size_t)bytes * (kind >= ALLGATHER ? ranks : 1) / PAGE + 1) * PAGE;
    int *in = aligned_alloc(PAGE, room), *out = aligned_alloc(PAGE, room);
    if (!in || !out)
        fail("there is too little memory for the buffers");
    memset(in, rank + 1, room);
    memset(out, 0, room);
    for (int i = 0; kind >= REDUCE && kind <= REDUCE_SCATTER && i < bytes / 4; i++)
        in[i] = rank + 1;
    for (int i = 0; i < ranks; i++)
        shares[i] = bytes / 4 / ranks + (i < bytes / 4 % ranks);
    double each = 0, start;
    for (int i = 0; i < WARM_UP; i++) {
        start = MPI_Wtime();
        MPI_Barrier(MPI_COMM_WORLD);
        call(kind, bytes, in, out);
        each = (MPI_Wtime() - start) * 1e9;
    }
    if (!is_right(kind, bytes, out))
        fail("a collective gave a wrong result");
    int calls = nanos > each * MOST_CALLS ? MOST_CALLS : nanos < each * FEWEST_CALLS ? FEWEST_CALLS : (int)(nanos / each);
    MPI_Bcast(&calls, 1, MPI_INT, 0, MPI_COMM_WORLD);
    for (int i = 0; i < calls; i++) {
        MPI_Barrier(MPI_COMM_WORLD);
        start = MPI_Wtime();
        call(kind, bytes, in, out);
        own[i] = (MPI_Wtime() - start) * 1e9;
    }
    MPI_Reduce(own, slowest, calls, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    free(in);
    free(out);
    return median(slowest, calls);
}

int main(int argc, char **argv) {
    MPI_Comm node;
    int here, most;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks < 2)
        fail("the launcher started one rank; it must start them all, and belong to the same MPI as mpicc");
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &here);
    MPI_Allreduce(&here, &most, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if (rank == 0)
        printf("world %d %d\n", ranks, most);
    shares = malloc(ranks * sizeof *shares);
    for (int i = 2; i < argc; i++) {
        char name[32];
        int bytes, kind = 0;
        if (sscanf(argv[i], "%31[a-z-]:%d", name, &bytes) != 2)
            fail("a point is not of the form NAME:BYTES");
        while (kind < KINDS && strcmp(name, NAMES[kind]) != 0)
            kind++;
        if (kind == KINDS)
            fail("a point names no collective");
        double nanos = time_point(kind, bytes, atof(argv[1]));
        if (rank == 0) {
            printf("point %d %.1f\n", i - 2, nanos < 1 ? 1 : nanos);
            fflush(stdout);
        }
    }
    MPI_Finalize();
    return 0;
}
