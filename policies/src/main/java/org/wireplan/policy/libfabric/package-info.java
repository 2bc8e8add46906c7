/** libfabric 2.6's providers: rxm over verbs and tcp, plain tcp, shm, efa and cxi. Each has fixed rules. */
@NullMarked
package org.wireplan.policy.libfabric;

import org.jspecify.annotations.NullMarked;
