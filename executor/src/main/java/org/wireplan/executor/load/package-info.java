/**
 * Plays the application: issues operations and barriers from many ranks at once, and notes when they reach their
 * milestones. Uses every other inner package of the executor.
 */
@NullMarked
package org.wireplan.executor.load;

import org.jspecify.annotations.NullMarked;
