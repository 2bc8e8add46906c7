/* What the MPI benchmarks share: ending a run, checking and reporting the two ranks, and a median. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int rank;

static void fail(const char *why) {
    printf("wireplan: %s\n", why);
    fflush(stdout);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

/* Each rank prints "placed RANK HOST". */
static inline void start_ranks(int *argc, char ***argv) {
    char host[MPI_MAX_PROCESSOR_NAME];
    int ranks, length;
    MPI_Init(argc, argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks < 2)
        fail("the launcher started one rank, and two are needed; it must belong to the same MPI as mpicc");
    if (ranks > 2)
        fail("the launcher started more than the two ranks that are needed, as by srun -N2 -n2 --ntasks-per-node=1");
    MPI_Get_processor_name(host, &length);
    printf("placed %d %s\n", rank, host);
    fflush(stdout);
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *samples, int count) {
    qsort(samples, count, sizeof *samples, ascending);
    return samples[count / 2];
}
