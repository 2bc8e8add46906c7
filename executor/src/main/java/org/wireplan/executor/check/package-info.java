/**
 * The user's side of a run: fills the buffers before it, and compares them with a separately computed reference as it
 * goes. Uses memory, and the interpreter's runs to hand the buffers to. It sees nothing of the fabric.
 */
@NullMarked
package org.wireplan.executor.check;

import org.jspecify.annotations.NullMarked;
