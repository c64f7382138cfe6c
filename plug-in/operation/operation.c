/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* It runs in the process that holds the artist's unsaved work, so whatever goes
 * wrong, it passes the input through.
 */

#include "operation/operation.h"

#include <glib/gi18n-lib.h>

#include "operation/names.h"
#include "operation/properties.h"
#include "operation/renderer.h"
#include "render/buffer.h"

typedef struct
{
  GeglOperationFilter parent_instance;

  /* What may change from any thread, even from within a render. The lock is
   * never held across a call to GEGL.
   */
  GMutex           lock;
  DappleProperties properties;
  gboolean         changed; /* since the plan was made */
  DapplePlan      *plan;    /* NULL if the properties make no sense */
  DappleSource     layer;   /* with no buffers */
  gint             first_stale_row;

  /* What renders. It takes in changes only when GEGL asks what input it needs,
   * so that it then gets what it asked for. Take this lock first.
   */
  GMutex          renderer_lock;
  DappleRenderer *renderer; /* NULL to pass the input through */
  const Babl     *format;
} DappleOperation;

typedef GeglOperationFilterClass DappleOperationClass;

G_DEFINE_FINAL_TYPE (DappleOperation,
                     dapple_operation,
                     GEGL_TYPE_OPERATION_FILTER)

static void
get_property (GObject    *object,
              guint id    G_GNUC_UNUSED,
              GValue     *value,
              GParamSpec *pspec)
{
  DappleOperation *self = (DappleOperation *) object;

  g_mutex_lock (&self->lock);
  dapple_properties_get (&self->properties, pspec, value);
  g_mutex_unlock (&self->lock);
}

/* Properties arrive one by one, and may clash on the way, so the plan waits. */
static void
set_property (GObject      *object,
              guint id      G_GNUC_UNUSED,
              const GValue *value,
              GParamSpec   *pspec)
{
  DappleOperation *self = (DappleOperation *) object;

  g_mutex_lock (&self->lock);
  dapple_properties_set (&self->properties, pspec, value);
  self->changed = TRUE;
  g_mutex_unlock (&self->lock);
}

static void
prepare (GeglOperation *operation)
{
  const Babl *source = gegl_operation_get_source_format (operation, "input");
  const Babl *format =
      dapple_tile_format (source ? source : babl_format ("R'G'B'A float"));

  gegl_operation_set_format (operation, "input", format);
  gegl_operation_set_format (operation, "output", format);
}

/* Returns whether the plan or the layer is new. */
static gboolean
update_plan (DappleOperation *self, const GeglRectangle *bounds, GError **error)
{
  gboolean is_new = self->changed ||
                    ! gegl_rectangle_equal (bounds, &self->layer.bounds);

  if (self->changed)
    {
      g_clear_pointer (&self->plan, dapple_plan_unref);
      self->plan = dapple_properties_make_plan (&self->properties, error);
      self->changed = FALSE;
    }

  self->layer = (DappleSource) { .bounds = *bounds,
                                 .corner_x = self->properties.origin_x,
                                 .corner_y = self->properties.origin_y };

  return is_new;
}

static void
update_renderer (DappleOperation *self)
{
  GeglOperation       *operation = GEGL_OPERATION (self);
  const GeglRectangle *input =
      gegl_operation_source_get_bounding_box (operation, "input");
  GeglRectangle bounds = input ? *input : (GeglRectangle) { 0 };
  const Babl   *format = gegl_operation_get_format (operation, "output");
  g_autoptr (DapplePlan) plan = NULL;
  g_autoptr (GError)     error = NULL;
  g_autofree gchar      *guide = NULL;
  gboolean               is_new;
  gint                   first_stale_row;

  g_mutex_lock (&self->lock);
  is_new = update_plan (self, &bounds, &error);
  plan = self->plan ? dapple_plan_ref (self->plan) : NULL;
  if (is_new || format != self->format)
    guide = g_strdup (self->properties.guide);
  first_stale_row = self->first_stale_row;
  self->first_stale_row = G_MAXINT;
  g_mutex_unlock (&self->lock);

  if (is_new || format != self->format)
    {
      g_clear_pointer (&self->renderer, dapple_renderer_free);
      self->renderer = plan ? dapple_renderer_new (plan, &self->layer, guide,
                                                   format, &error) :
                              NULL;
      self->format = format;
    }

  if (self->renderer)
    dapple_renderer_forget (self->renderer, first_stale_row);
  if (error)
    g_warning ("%s: %s", DAPPLE_OPERATION_NAME, error->message);
}

static GeglRectangle
get_required_for_output (GeglOperation       *operation,
                         const gchar *pad     G_GNUC_UNUSED,
                         const GeglRectangle *area)
{
  DappleOperation *self = (DappleOperation *) operation;
  GeglRectangle    required;

  g_mutex_lock (&self->renderer_lock);
  update_renderer (self);
  required = self->renderer ?
                 dapple_renderer_prepare (
                     self->renderer,
                     gegl_operation_get_source_node (operation, "input"),
                     area) :
                 *area;
  g_mutex_unlock (&self->renderer_lock);

  return required;
}

/* GEGL calls this for every change to the input, except during passthrough. */
static GeglRectangle
get_invalidated_by_change (GeglOperation       *operation,
                           const gchar *pad     G_GNUC_UNUSED,
                           const GeglRectangle *change)
{
  DappleOperation *self = (DappleOperation *) operation;
  GeglRectangle    reach;

  g_mutex_lock (&self->lock);
  reach = self->plan ? dapple_get_reach (self->plan, &self->layer, change) :
                       *change;
  self->first_stale_row = MIN (self->first_stale_row, reach.y);
  g_mutex_unlock (&self->lock);

  return reach;
}

static void
notice_passthrough (DappleOperation *self)
{
  if (! gegl_node_get_passthrough (GEGL_OPERATION (self)->node))
    return;

  g_mutex_lock (&self->lock);
  self->first_stale_row = G_MININT;
  g_mutex_unlock (&self->lock);
}

static void
attach (GeglOperation *operation)
{
  GEGL_OPERATION_CLASS (dapple_operation_parent_class)->attach (operation);

  g_signal_connect_object (operation->node, "invalidated",
                           G_CALLBACK (notice_passthrough), operation,
                           G_CONNECT_SWAPPED);
}

static gboolean
process (GeglOperation        *operation,
         GeglOperationContext *context,
         const gchar          *pad,
         const GeglRectangle  *area,
         gint level            G_GNUC_UNUSED)
{
  DappleOperation *self = (DappleOperation *) operation;
  GObject         *input = gegl_operation_context_get_object (context, "input");

  g_mutex_lock (&self->renderer_lock);
  if (self->renderer)
    dapple_renderer_render (self->renderer, GEGL_BUFFER (input),
                            gegl_operation_context_get_target (context, pad),
                            area);
  else
    gegl_operation_context_set_object (context, pad, input);
  g_mutex_unlock (&self->renderer_lock);

  return TRUE;
}

static void
finalize (GObject *object)
{
  DappleOperation *self = (DappleOperation *) object;

  g_clear_pointer (&self->renderer, dapple_renderer_free);
  g_clear_pointer (&self->plan, dapple_plan_unref);
  dapple_properties_clear (&self->properties);
  g_mutex_clear (&self->renderer_lock);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (dapple_operation_parent_class)->finalize (object);
}

static void
dapple_operation_init (DappleOperation *self)
{
  g_mutex_init (&self->lock);
  g_mutex_init (&self->renderer_lock);
  dapple_properties_init (&self->properties);
}

static void
dapple_operation_class_init (DappleOperationClass *klass)
{
  GObjectClass       *object_class = G_OBJECT_CLASS (klass);
  GeglOperationClass *operation_class = GEGL_OPERATION_CLASS (klass);

  /* Never add "op-version": GIMP discards an effect saved with another one. */
  const gchar *keys[][2] = {
    { "name", DAPPLE_OPERATION_NAME },
    { "title", _("Dapple on Canvas") },
    { "description", _("Dither to a palette") },
    { "categories", "artistic:dither" },
    { "position-dependent", "true" },
    { "gimp:menu-path", DAPPLE_MENU_PATH },
    { "gimp:menu-label", _("Dapple on Canvas...") },
  };

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;

  operation_class->attach = attach;
  operation_class->prepare = prepare;
  operation_class->get_required_for_output = get_required_for_output;
  operation_class->get_invalidated_by_change = get_invalidated_by_change;
  operation_class->process = process;

  dapple_properties_install (object_class);

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gegl_operation_class_set_key (operation_class, keys[i][0], keys[i][1]);
}
