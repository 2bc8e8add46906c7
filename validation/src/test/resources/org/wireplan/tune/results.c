/*
 * Calls collectives as programs really do, and checks each rank's result: results [NAME:INTS]...
 * Rank 0 prints "right NAME:INTS" or "wrong NAME:INTS" for each. Under Open MPI's pml monitoring it also prints
 * "sent NAME:INTS FROM TO MESSAGES BYTES" for the call.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RANKS = 16 };
static int rank, ranks;
static MPI_T_pvar_session session;
static MPI_T_pvar_handle counters[2];
static int counting;

/* Each int is the map x -> a * x + b, with a and b in its two halves. Composing maps does not commute. */
static unsigned compose(unsigned f, unsigned g) {
    return ((f >> 16) * (g >> 16) << 16) | (((f >> 16) * (g & 0xffff) + (f & 0xffff)) & 0xffff);
}

static void compose_all(void *in, void *inout, int *count, MPI_Datatype *type) {
    (void)type;
    for (int i = 0; i < *count; i++)
        ((unsigned *)inout)[i] = compose(((unsigned *)in)[i], ((unsigned *)inout)[i]);
}

static unsigned value(int owner, long index) {
    return (owner * 2654435761u + (unsigned)index * 40503u) | 0x10000;
}

static unsigned total(long index, int ordered) {
    unsigned sum = value(ranks - 1, index);
    for (int owner = ranks - 2; owner >= 0; owner--)
        sum = ordered ? compose(value(owner, index), sum) : value(owner, index) + sum;
    return sum;
}

static void start_counting(void) {
    const char *names[2] = {"pml_monitoring_messages_count", "pml_monitoring_messages_size"};
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_T_pvar_session_create(&session);
    for (int i = 0, index, count; i < 2; i++) {
        if (MPI_T_pvar_get_index(names[i], MPI_T_PVAR_CLASS_SIZE, &index) != MPI_SUCCESS ||
            MPI_T_pvar_handle_alloc(session, index, &world, &counters[i], &count) != MPI_SUCCESS)
            return;
        MPI_T_pvar_start(session, counters[i]);
    }
    counting = 1;
}

static void read_counters(unsigned long values[2][MOST_RANKS]) {
    for (int i = 0; i < 2 && counting; i++)
        MPI_T_pvar_read(session, counters[i], values[i]);
}

/* A name may end in "+ordered" for the operation that does not commute, or in "+typed" for a root of one large element. */
static int is_right(const char *name, int n, unsigned *in, unsigned *out) {
    MPI_Comm all = MPI_COMM_WORLD;
    int ordered = strstr(name, "+ordered") != NULL, right = 1, shares[MOST_RANKS];
    MPI_Op op = MPI_SUM;
    if (ordered)
        MPI_Op_create(compose_all, 0, &op);
    if (strncmp(name, "bcast", 5) == 0) {
        MPI_Datatype whole;
        MPI_Type_contiguous(n, MPI_UNSIGNED, &whole);
        MPI_Type_commit(&whole);
        int typed = rank == 0 && strstr(name, "+typed");
        MPI_Bcast(rank == 0 ? in : out, typed ? 1 : n, typed ? whole : MPI_UNSIGNED, 0, all);
        for (int i = 0; i < n && rank != 0; i++)
            right &= out[i] == value(0, i);
    } else if (strncmp(name, "reduce-scatter", 14) == 0) {
        long first = 0;
        for (int i = 0; i < ranks; i++) {
            shares[i] = n / ranks + (i < n % ranks);
            first += i < rank ? shares[i] : 0;
        }
        MPI_Reduce_scatter(in, out, shares, MPI_UNSIGNED, op, all);
        for (int i = 0; i < shares[rank]; i++)
            right &= out[i] == total(first + i, ordered);
    } else if (strstr(name, "reduce")) {
        int everywhere = name[0] == 'a';
        everywhere ? MPI_Allreduce(in, out, n, MPI_UNSIGNED, op, all) : MPI_Reduce(in, out, n, MPI_UNSIGNED, op, 0, all);
        for (int i = 0; i < n && (everywhere || rank == 0); i++)
            right &= out[i] == total(i, ordered);
    } else if (strcmp(name, "scatter") == 0) {
        MPI_Scatter(in, rank == 0 ? n : 0, MPI_UNSIGNED, out, n, MPI_UNSIGNED, 0, all);
        for (int i = 0; i < n; i++)
            right &= out[i] == value(0, (long)rank * n + i);
    } else {
        int exchanges = strcmp(name, "alltoall") == 0, rooted = strcmp(name, "gather") == 0;
        if (rooted) {
            memcpy(out, in, n * sizeof *out);
            MPI_Gather(rank == 0 ? MPI_IN_PLACE : in, rank == 0 ? 0 : n, MPI_UNSIGNED, out, n, MPI_UNSIGNED, 0, all);
        } else {
            (exchanges ? MPI_Alltoall : MPI_Allgather)(in, n, MPI_UNSIGNED, out, n, MPI_UNSIGNED, all);
        }
        for (long i = 0; i < (long)n * ranks && (!rooted || rank == 0); i++)
            right &= out[i] == value(i / n, (exchanges ? (long)rank * n : 0) + i % n);
    }
    return right;
}

/* It reports by messages between two ranks, which no tuning file touches. */
static void report(const char *point, int right, unsigned long sent[2][MOST_RANKS]) {
    if (rank != 0) {
        MPI_Send(&right, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
        MPI_Send(sent, 2 * MOST_RANKS, MPI_UNSIGNED_LONG, 0, 0, MPI_COMM_WORLD);
        return;
    }
    for (int from = 0, theirs = 1; from < ranks; from++) {
        if (from != 0) {
            MPI_Recv(&theirs, 1, MPI_INT, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            MPI_Recv(sent, 2 * MOST_RANKS, MPI_UNSIGNED_LONG, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
        right &= theirs;
        for (int to = 0; to < ranks; to++)
            if (sent[0][to] > 0)
                printf("sent %s %d %d %lu %lu\n", point, from, to, sent[0][to], sent[1][to]);
    }
    printf("%s %s\n", right ? "right" : "wrong", point);
    fflush(stdout);
}

int main(int argc, char **argv) {
    int level;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &level);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    start_counting();
    for (int point = 1; point < argc && ranks <= MOST_RANKS; point++) {
        char name[40];
        int n;
        sscanf(argv[point], "%39[^:]:%d", name, &n);
        long room = (long)n * ranks;
        unsigned *in = malloc(room * sizeof *in), *out = calloc(room, sizeof *out);
        unsigned long before[2][MOST_RANKS] = {{0}}, sent[2][MOST_RANKS] = {{0}};
        for (long i = 0; i < room; i++)
            in[i] = value(rank, i);
        read_counters(before);
        int right = is_right(name, n, in, out);
        read_counters(sent);
        for (int i = 0; i < 2 * MOST_RANKS; i++)
            sent[i / MOST_RANKS][i % MOST_RANKS] -= before[i / MOST_RANKS][i % MOST_RANKS];
        report(argv[point], right, sent);
        free(in);
        free(out);
    }
    MPI_T_pvar_session_free(&session);
    MPI_T_finalize();
    MPI_Finalize();
    return 0;
}
