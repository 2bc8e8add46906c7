package org.wireplan.profile;

/**
 * Messages that run a handler on the CPU that receives them.
 *
 * @param longLimitBytes zero where no payload can land in place
 * @param unexpectedLimitBytes the largest eager send, since any may come before its receive; {@link Long#MAX_VALUE}
 *     for any
 */
public record ActiveMessages(
        long headerBytes, BySize handler, long mediumLimitBytes, long longLimitBytes, long unexpectedLimitBytes) {}
