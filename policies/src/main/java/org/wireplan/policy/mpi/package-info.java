/** The variables of the MPI libraries that have no rules, and are only advised. */
@NullMarked
package org.wireplan.policy.mpi;

import org.jspecify.annotations.NullMarked;
