package org.wireplan.executor;

/** The messages that a collective's algorithm sends from one rank to another. A protocol's handshakes are none of them. */
public record PairTraffic(int from, int to, long messages, long payloadBytes) {}
