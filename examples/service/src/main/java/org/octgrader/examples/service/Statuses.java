package org.octgrader.examples.service;

import org.octgrader.errors.DeadlineExceededException;
import org.octgrader.errors.GraderBusyException;
import org.octgrader.errors.InputException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers each of the library's errors with a status. Their messages hold no patient details, so they are passed on. */
@RestControllerAdvice
class Statuses {
    @ExceptionHandler
    ErrorResponse badScan(InputException e) {
        return answer(e, HttpStatus.UNPROCESSABLE_CONTENT).build();
    }

    @ExceptionHandler
    ErrorResponse busy(GraderBusyException e) {
        return answer(e, HttpStatus.SERVICE_UNAVAILABLE)
                .header(HttpHeaders.RETRY_AFTER, "1")
                .build();
    }

    @ExceptionHandler
    ErrorResponse late(DeadlineExceededException e) {
        return answer(e, HttpStatus.GATEWAY_TIMEOUT).build();
    }

    private static ErrorResponse.Builder answer(RuntimeException e, HttpStatus status) {
        return ErrorResponse.builder(e, status, String.valueOf(e.getMessage()));
    }
}
