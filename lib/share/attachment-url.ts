export function attachmentUrl(reviewId: string, attachment: string): string {
  return `/api/v1/reviews/${reviewId}/attachments/${attachment}`;
}
