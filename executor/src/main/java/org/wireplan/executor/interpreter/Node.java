package org.wireplan.executor.interpreter;

/** A piece of a program: a flow that is made ready, or something to do when a flow reaches a moment. */
abstract class Node {
    /** Starts it on the scope's range. Whatever outlasts this call holds the scope until it ends. */
    abstract void start(Scope scope);
}
