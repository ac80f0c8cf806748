#include "runtime/Http.h"

#include <curl/curl.h>

namespace tspec {
namespace {

size_t keepBody(char *data, size_t /*size*/, size_t count, void *body) {
  auto &text = *static_cast<std::string *>(body);
  if (text.size() + count > HttpClient::MostBytes)
    return CURL_WRITEFUNC_ERROR;
  text.append(data, count);
  return count;
}

int checkInterrupt(void *control, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<const RunControl *>(control)->isInterrupted ? 1 : 0;
}

} // namespace

HttpClient::HttpClient(RunControl control)
    : control(control), handle(curl_easy_init(), curl_easy_cleanup) {
  CURL *curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS,
                   std::max(1L, static_cast<long>(control.timeout.count() * 1000)));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keepBody);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, checkInterrupt);
}

HttpResponse HttpClient::post(const std::string &url, const std::string &body) {
  CURL *curl = handle.get();
  HttpResponse response;
  curl_slist *list = nullptr;
  for (const char *header : {"Expect:", "Content-Type: application/json"})
    list = curl_slist_append(list, header);
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.c_str());
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &control);
  // When a kept connection dies, libcurl sends the request again. A turn must not be said twice.
  unsigned sendings = 0;
  curl_easy_setopt(curl, CURLOPT_PREREQDATA, &sendings);
  curl_easy_setopt(
      curl, CURLOPT_PREREQFUNCTION, +[](void *count, char *, char *, int, int) {
        return ++*static_cast<unsigned *>(count) == 1 ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT;
      });
  CURLcode code = curl_easy_perform(curl);
  curl_slist_free_all(list);

  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  if (code == CURLE_OK)
    return response;
  if (control.isInterrupted)
    response.error = "interrupted";
  else if (sendings == 0)
    response.error = fmt::format("no connection: {}", curl_easy_strerror(code));
  else if (code == CURLE_OPERATION_TIMEDOUT)
    response.error = fmt::format("no answer within {} s", control.timeout.count());
  else if (code == CURLE_WRITE_ERROR)
    response.error = fmt::format("the answer is larger than the limit of {} MB", MostBytes >> 20);
  else
    response.error = "the connection was dropped";
  return response;
}

std::string publicUrl(StringRef url) {
  auto [scheme, rest] = url.split('?').first.split("://");
  return fmt::format("{}://{}", scheme, rest.drop_front(rest.split('/').first.rfind('@') + 1));
}

} // namespace tspec
