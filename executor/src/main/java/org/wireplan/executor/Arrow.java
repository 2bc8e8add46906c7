package org.wireplan.executor;

/**
 * A message in a trace, from the span in which it is sent to the moment at which its receiver acts on it: a CPU polls
 * or dispatches it, or a NIC answers.
 */
public record Arrow(Span sent, Track receiver, double takenNanos) {}
