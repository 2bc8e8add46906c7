/*
 * Times contiguous transfers from rank 0 to rank 1, for `wireplan tune --op send`.
 *
 * usage: transfers send|put|get latency|throughput MICROSECONDS_PER_POINT [BYTES]...
 *
 * For each size rank 0 prints "point INDEX NANOSECONDS", the median over batches. A send's latency is half a round trip
 * of MPI_Send, and that of a put or a get includes its flush. Throughput is the time of one among WINDOW, with
 * MPI_Isend for sends. With no size, each call is made once. Wrong bytes at the destination end the run.
 */
#include "ranks.h"

enum { WINDOW = 32, BATCHES = 7, PAGE = 4096 };

static char op;
static int burst;
static unsigned char *out, *in;
static MPI_Win window;

static void round_trip(int size) {
    if (rank == 0)
        MPI_Send(out, size, MPI_BYTE, 1, 1, MPI_COMM_WORLD);
    MPI_Recv(in, size, MPI_BYTE, 1 - rank, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1)
        MPI_Send(out, size, MPI_BYTE, 0, 1, MPI_COMM_WORLD);
}

static void stream(int size, int count) {
    MPI_Request requests[WINDOW];
    MPI_Status statuses[WINDOW];
    for (int i = 0; i < count; i++) {
        if (rank == 0)
            MPI_Isend(out, size, MPI_BYTE, 1, 2, MPI_COMM_WORLD, &requests[i]);
        else
            MPI_Irecv(in, size, MPI_BYTE, 0, 2, MPI_COMM_WORLD, &requests[i]);
    }
    MPI_Waitall(count, requests, statuses);
    if (rank == 0)
        MPI_Recv(NULL, 0, MPI_BYTE, 1, 3, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    else
        MPI_Send(NULL, 0, MPI_BYTE, 0, 3, MPI_COMM_WORLD);
}

/* The window is rank 1's buffer for what comes in, or for a get that for what goes out. */
static void one_sided(int size, int count) {
    for (int i = 0; i < count; i++) {
        if (op == 'p')
            MPI_Put(out, size, MPI_BYTE, 1, 0, size, MPI_BYTE, window);
        else
            MPI_Get(in, size, MPI_BYTE, 1, 0, size, MPI_BYTE, window);
    }
    MPI_Win_flush(1, window);
}

/* A stream of large messages is shortened, since a whole window of them would outlast the point. */
static double seconds_each(int size, int steps) {
    int count = burst == 1 || size <= 256 << 10 ? burst : size <= 2 << 20 ? WINDOW / 8 : 2;
    double start = MPI_Wtime();
    for (int i = 0; i < steps; i++) {
        if (op != 's' && rank == 0)
            one_sided(size, count);
        else if (op == 's' && burst == 1)
            round_trip(size);
        else if (op == 's')
            stream(size, count);
    }
    return (MPI_Wtime() - start) / steps / (op == 's' && burst == 1 ? 2 : count);
}

static void synchronise(void) {
    if (op != 's')
        MPI_Win_sync(window);
    MPI_Barrier(MPI_COMM_WORLD);
    if (op != 's')
        MPI_Win_sync(window);
}

static void time_point(int index, int size, double seconds_per_point) {
    double samples[BATCHES];
    memset(out, 1 + index % 250, size);
    memset(in, 0, size);
    synchronise();
    seconds_each(size, 1);
    double start = MPI_Wtime();
    seconds_each(size, 1);
    double step = MPI_Wtime() - start + 1e-7;
    int plan[2] = {1 + (int)(seconds_per_point / BATCHES / step), step * BATCHES > 2 * seconds_per_point ? 3 : BATCHES};
    MPI_Bcast(plan, 2, MPI_INT, 0, MPI_COMM_WORLD);
    for (int batch = 0; batch < plan[1]; batch++)
        samples[batch] = seconds_each(size, plan[0]);
    synchronise();
    if (rank == (op != 'g') && memcmp(in, out, size) != 0)
        fail("wrong bytes arrived");
    if (rank == 0) {
        printf("point %d %.1f\n", index, median(samples, plan[1]) * 1e9);
        fflush(stdout);
    }
}

int main(int argc, char **argv) {
    size_t capacity = PAGE;
    start_ranks(&argc, &argv);
    if (argc < 4)
        fail("usage: transfers send|put|get latency|throughput MICROSECONDS [BYTES]...");
    op = argv[1][0];
    burst = strcmp(argv[2], "throughput") == 0 ? WINDOW : 1;
    for (int i = 4; i < argc; i++)
        while (capacity < (size_t)atoi(argv[i]))
            capacity *= 2;
    out = aligned_alloc(PAGE, capacity);
    in = aligned_alloc(PAGE, capacity);
    if (out == NULL || in == NULL)
        fail("out of memory");
    memset(out, 0, capacity);
    for (int i = 0; i < (argc > 4 ? 200 : 1); i++)
        round_trip(8);
    stream(8, 1);
    if (op != 's') {
        MPI_Win_create(op == 'p' ? in : out, capacity, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
        MPI_Win_lock_all(0, window);
        seconds_each(8, 1);
    }
    for (int i = 4; i < argc; i++)
        time_point(i - 4, atoi(argv[i]), atof(argv[3]) / 1e6);
    if (op != 's') {
        MPI_Win_unlock_all(window);
        MPI_Win_free(&window);
    }
    free(out);
    free(in);
    MPI_Finalize();
    return 0;
}
