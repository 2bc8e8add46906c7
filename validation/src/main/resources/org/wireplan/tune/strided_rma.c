/*
 * Times strided MPI_Put or MPI_Get from rank 0 to rank 1, for `wireplan tune --for mpich`.
 *
 * usage: strided_rma put|get latency|throughput MICROSECONDS_PER_POINT [LAYOUT:BYTES:BLOCK]...
 *
 * LAYOUT names the strided ends: origin, target or both. A strided end has a gap of one block after
 * each block. Rank 0 prints "density N", the value that MPICH is really using, then for each shape
 * "point INDEX NANOSECONDS": the median time of an operation and its flush, or for throughput of one
 * operation among WINDOW that share a flush. Wrong bytes at the destination end the run.
 */
#include "ranks.h"

enum { CAPACITY = 1 << 20, WINDOW = 16, FEWEST_SAMPLES = 3, MOST_SAMPLES = 10000 };

struct shape {
    int origin_strided, target_strided, blocks, block;
};

static int is_put, burst;
static double seconds_per_point;
static unsigned char *memory;
static MPI_Win window;

static int density_in_use(void) {
    int provided, index, count, value = -1;
    MPI_T_cvar_handle handle;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
    if (MPI_T_cvar_get_index("MPIR_CVAR_CH4_IOV_DENSITY_MIN", &index) != MPI_SUCCESS)
        fail("this MPI has no MPIR_CVAR_CH4_IOV_DENSITY_MIN; it is not an MPICH with the ch4 device");
    MPI_T_cvar_handle_alloc(index, NULL, &handle, &count);
    MPI_T_cvar_read(handle, &value);
    MPI_T_cvar_handle_free(&handle);
    MPI_T_finalize();
    return value;
}

/* The version text has a line such as "MPICH Device: ch4:ucx,ofi". */
static int lacks_ofi(void) {
    static char version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(version, &length);
    char *device = strstr(version, "Device:");
    return device != NULL && strstr(strtok(device, "\n"), "ofi") == NULL;
}

static struct shape parse_shape(const char *text) {
    char layout[8];
    int bytes = 0, block = 0;
    if (sscanf(text, "%7[a-z]:%d:%d", layout, &bytes, &block) != 3 || block < 1 || block > bytes
        || bytes > CAPACITY / 2)
        fail("a shape must be LAYOUT:BYTES:BLOCK, of at most 512 KiB");
    struct shape shape = {strcmp(layout, "target") != 0, strcmp(layout, "origin") != 0, bytes / block, block};
    return shape;
}

/* Writes this rank's share of the payload, or counts the bytes of it that are wrong. */
static int visit_payload(struct shape shape, int seed, int writing) {
    int strided = rank == 0 ? shape.origin_strided : shape.target_strided, wrong = 0;
    for (int b = 0; b < shape.blocks; b++) {
        unsigned char *block = memory + b * shape.block * (strided ? 2 : 1);
        for (int i = 0; i < shape.block; i++) {
            unsigned char expected = (unsigned char)(seed + 7 * b + i);
            if (writing)
                block[i] = expected;
            wrong += block[i] != expected;
        }
    }
    return wrong;
}

static double median_seconds(struct shape shape) {
    static double samples[MOST_SAMPLES];
    MPI_Datatype vector;
    MPI_Type_vector(shape.blocks, shape.block, 2 * shape.block, MPI_BYTE, &vector);
    MPI_Type_commit(&vector);
    int bytes = shape.blocks * shape.block, count = 0;
    int origin_count = shape.origin_strided ? 1 : bytes, target_count = shape.target_strided ? 1 : bytes;
    MPI_Datatype origin = shape.origin_strided ? vector : MPI_BYTE;
    MPI_Datatype target = shape.target_strided ? vector : MPI_BYTE;

    double spent = 0;
    for (int warm = 0; count < FEWEST_SAMPLES || (spent < seconds_per_point && count < MOST_SAMPLES); warm = 1) {
        double start = MPI_Wtime();
        for (int i = 0; i < burst; i++) {
            if (is_put)
                MPI_Put(memory, origin_count, origin, 1, 0, target_count, target, window);
            else
                MPI_Get(memory, origin_count, origin, 1, 0, target_count, target, window);
        }
        MPI_Win_flush(1, window);
        double took = MPI_Wtime() - start;
        if (warm) {
            samples[count++] = took / burst;
            spent += took;
        }
    }
    MPI_Type_free(&vector);
    return median(samples, count);
}

static void synchronise(void) {
    MPI_Win_sync(window);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Win_sync(window);
}

static void time_point(int index, struct shape shape) {
    int source = is_put ? 0 : 1;
    visit_payload(shape, rank == source ? index : index + 128, 1);
    synchronise();
    double seconds = rank == 0 ? median_seconds(shape) : 0;
    synchronise();
    if (rank == 1 - source && visit_payload(shape, index, 0) > 0)
        fail("wrong bytes arrived");
    synchronise();
    if (rank == 0) {
        printf("point %d %.1f\n", index, seconds * 1e9);
        fflush(stdout);
    }
}

int main(int argc, char **argv) {
    start_ranks(&argc, &argv);
    if (argc < 4)
        fail("usage: strided_rma put|get latency|throughput MICROSECONDS [LAYOUT:BYTES:BLOCK]...");
    is_put = strcmp(argv[1], "put") == 0;
    burst = strcmp(argv[2], "throughput") == 0 ? WINDOW : 1;
    seconds_per_point = atof(argv[3]) / 1e6;
    int density = density_in_use();

    memory = aligned_alloc(4096, CAPACITY);
    if (memory == NULL)
        fail("out of memory");
    memset(memory, 0, CAPACITY);
    MPI_Win_create(memory, CAPACITY, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_lock_all(0, window);
    if (rank == 0) {
        printf("%sdensity %d\n", lacks_ofi() ? "no ofi netmod\n" : "", density);
        fflush(stdout);
    }
    for (int i = 4; i < argc; i++)
        time_point(i - 4, parse_shape(argv[i]));
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
    free(memory);
    MPI_Finalize();
    return 0;
}
