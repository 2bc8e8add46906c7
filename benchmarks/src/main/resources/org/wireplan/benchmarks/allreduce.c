/* Sums argv[1] bytes of ints over all ranks, twice, and prints the real nanoseconds of the second call. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* SMPI turns calls of clock_gettime into simulated time, by a macro. */
#undef clock_gettime

/* Without privatization all ranks share these, and only one runs at a time. */
static int entered, left;
static double start;

static double real_nanos(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

int main(int argc, char **argv)
{
    int ranks;

    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int count = atoi(argv[1]) / sizeof(int);
    int *own = calloc(2 * count, sizeof(int)), *sums = own + count;
    own[0] = 1;
    MPI_Allreduce(own, sums, count, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    /* These sleeps are simulated. They keep the other calls out of the time. */
    sleep(1);
    if (entered++ == 0)
        start = real_nanos();
    MPI_Allreduce(own, sums, count, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (++left == ranks)
        printf("%.0f\n", real_nanos() - start);
    sleep(1);
    MPI_Finalize();
    return sums[0] != ranks;
}
