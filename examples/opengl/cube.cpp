#include "cube.hpp"

#include <GL/osmesa.h>

#include <array>

namespace {

void bindChequer() {
  constexpr std::array<GLubyte, 12> kTexels{240, 200, 90, 40, 90, 160, 40, 90, 160, 240, 200, 90};
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, kTexels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glEnable(GL_TEXTURE_2D);
}

/// The one that looks along +z.
void drawFace() {
  constexpr std::array<std::array<GLfloat, 2>, 4> kCorners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
  glBegin(GL_QUADS);
  glNormal3f(0, 0, 1);
  for (const auto& [x, y] : kCorners) {
    glTexCoord2f(x, y);
    glVertex3f(x, y, 1);
  }
  glEnd();
}

void drawScene(int degrees, double aspect) {
  glClearColor(0.2F, 0.2F, 0.2F, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (const GLenum feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0}) glEnable(feature);
  bindChequer();
  glMatrixMode(GL_PROJECTION);
  glFrustum(-0.4 * aspect, 0.4 * aspect, -0.4, 0.4, 1, 10);
  glMatrixMode(GL_MODELVIEW);
  glTranslatef(0, 0, -5);
  glRotatef(25, 1, 0, 0);
  glRotated(degrees, 0, 1, 0);
  for (int side = 0; side < 4; ++side) {
    drawFace();
    glRotatef(90, 0, 1, 0);
  }
  glRotatef(-90, 1, 0, 0);
  drawFace();
}

}  // namespace

bool drawCube(int degrees, int width, int height, std::uint8_t* rgba) {
  OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, nullptr);
  if (context == nullptr) return false;
  const bool isReady = OSMesaMakeCurrent(context, rgba, GL_UNSIGNED_BYTE, width, height) != 0;
  if (isReady) {
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    drawScene(degrees, static_cast<double>(width) / height);
    glFinish();
  }
  OSMesaDestroyContext(context);
  return isReady;
}
